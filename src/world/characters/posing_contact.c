#include "world/characters/posing_contact.h"

#include "world/characters/posing_legs.h"

static ContactMode mode_of(const Character *character, const Animator *animator, int foot) {
    for (LimbName limb = LIMB_FOOT_L; character->targets && limb <= LIMB_FOOT_R; limb++)
        if (character->targets->reaches[limb].goal.weight == 1 &&
            animator->upper_body.limbs[limb].end == animator->legs[foot].ankle)
            return CONTACT_PLACED;
    const FootIk *ik = &character->animation->foot_ik;
    if (ik->weight < 1) return CONTACT_FREE;
    return ik->feet[foot].planted ? CONTACT_PLANTED : CONTACT_PLACED;
}

void pose_keep_contact(const PoseFrame *frame) {
    if (!frame->motion) return;
    Animation *animation = frame->character->animation;
    GroundContacts *contacts = &animation->contacts;
    /* It watches through a fade, so that it knows where the feet are when foot IK lets them go. */
    bool is_placed = animation->foot_ik.weight == 1 && frame->motion->ik >= 1;
    if ((is_placed && !contacts->has_offsets) || ragdoll_is_limp(frame->character->ragdoll)) {
        contacts->started = false;
        return;
    }
    LegInput input;
    pose_describe_ground(frame, &input);
    ContactMode modes[ANIMATOR_MAX_FEET];
    for (int i = 0; i < frame->animator->leg_count; i++)
        modes[i] = mode_of(frame->character, frame->animator, i);
    foot_contacts_apply(contacts, frame->animator, &input, modes, frame->pose);
}
