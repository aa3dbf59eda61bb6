#include "animation/animator/clip_store.h"

#include "animation/animator/root_tracks.h"

#include <stdatomic.h>

/* A loop's root motion is not that of the same clip played once. */
typedef enum RootRemoval { ROOT_KEPT, ROOT_OF_ONE_PLAY, ROOT_OF_LOOP } RootRemoval;

struct PackedForm {
    RootRemoval removal;
    const Clip *reference; /* NULL unless it is additive */
    PackedClip *packed;
    PackedForm *next;
};

bool clip_store_init(ClipStore *store, const Rig *rig) {
    *store = (ClipStore){.rig = rig};
    store->forms = memory_calloc(clip_store_count(store) + 1, sizeof *store->forms);
    return store->forms;
}

static void form_free(PackedForm *form) {
    packed_clip_destroy(form->packed);
    memory_free(form);
}

void clip_store_free(ClipStore *store) {
    for (size_t i = 0; store->forms && i <= clip_store_count(store); i++)
        for (PackedForm *form = store->forms[i], *next; form; form = next) {
            next = form->next;
            form_free(form);
        }
    for (size_t i = 0; store->mirrored && i < store->rig->clips.count; i++)
        clip_free(&store->mirrored[i]);
    memory_free(store->forms);
    memory_free(store->mirrored);
    mirror_destroy(store->mirror);
}

static bool replace_with_image(ClipStore *store, const Clip **clip) {
    const Rig *rig = store->rig;
    if (!store->mirror) store->mirror = mirror_create(rig);
    if (!store->mirrored) store->mirrored = memory_calloc(rig->clips.count, sizeof(Clip));
    if (!store->mirror || !store->mirrored) return false;
    Clip *image = &store->mirrored[*clip - rig->clips.items];
    if (!image->name && !mirror_clip(store->mirror, *clip, image)) return false;
    *clip = image;
    return true;
}

bool clip_store_mirror(ClipStore *store, ClipInstance *instance) {
    instance->speed.x = -instance->speed.x;
    return replace_with_image(store, &instance->clip) &&
           (!instance->reference || replace_with_image(store, &instance->reference));
}

static PackedClip *pack(const Rig *rig, const ClipInstance *instance, const PackedForm *form) {
    const Skeleton *skeleton = &rig->skeleton;
    if (!instance) return packed_clip_create(&(Clip){0}, skeleton, NULL);
    Transform *reference = NULL;
    if (form->reference) {
        reference = memory_alloc(skeleton->count * sizeof *reference);
        if (!reference) return NULL;
        clip_sample(form->reference, skeleton, 0, reference);
    }
    InPlaceClip in_place;
    PackedClip *packed = in_place_clip_init(&in_place, instance, rig)
                             ? packed_clip_create(&in_place.clip, skeleton, reference)
                             : NULL;
    in_place_clip_free(&in_place);
    memory_free(reference);
    return packed;
}

static const PackedClip *find_form(const PackedForm *list, const PackedForm *wanted) {
    for (; list; list = list->next)
        if (list->removal == wanted->removal && list->reference == wanted->reference)
            return list->packed;
    return NULL;
}

/* Two threads may pack one form at once. They get the same numbers, and one's work is kept. */
static const PackedClip *add_form(const Rig *rig, _Atomic(PackedForm *) *list,
                                  const ClipInstance *instance, PackedForm wanted) {
    PackedForm *form = memory_alloc(sizeof *form);
    if (!form) return NULL;
    *form = wanted;
    form->packed = pack(rig, instance, form);
    form->next = *list;
    const PackedClip *other = NULL;
    while (form->packed && !(other = find_form(form->next, form)))
        if (atomic_compare_exchange_weak(list, &form->next, form)) return form->packed;
    form_free(form);
    return other;
}

const PackedClip *clip_store_packed(const ClipStore *store, const ClipInstance *instance,
                                    bool is_additive) {
    PackedForm wanted = {.removal = ROOT_KEPT};
    if (instance && instance->path.count)
        wanted.removal = instance->loop ? ROOT_OF_LOOP : ROOT_OF_ONE_PLAY;
    if (instance && is_additive)
        wanted.reference = instance->reference ? instance->reference : instance->clip;
    _Atomic(PackedForm *) *list =
        &store->forms[instance ? clip_store_number(store, instance) : clip_store_count(store)];
    const PackedClip *found = find_form(*list, &wanted);
    return found ? found : add_form(store->rig, list, instance, wanted);
}
