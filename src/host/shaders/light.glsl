// What the sky and the surfaces must agree on.
uniform vec3 sun; // toward it
const vec3 HAZE = vec3(0.82, 0.88, 0.94); // sRGB
