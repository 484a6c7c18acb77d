/// For t from 0 to 1.
HELPER float small_atan(float t) {
  return fma(t * t * t,
             POLYNOMIAL(t * t, -0.33333153F, 0.19993766F, -0.14210986F, 0.10665703F, -0.07551533F, 0.043203518F,
                        -0.016362673F, 0.0029193577F),
             t);
}
HELPER double small_atan(double t) {
  return fma(t * t * t,
             POLYNOMIAL(t * t, -0.33333333333333065, 0.19999999999951026, -0.14285714282552517, 0.11111111006417783,
                        -0.09090906993024678, 0.07692279730366845, -0.06666403216251497, 0.05880523043134778,
                        -0.05253498158638747, 0.04722255354374413, -0.042190089156041506, 0.03663853692084176,
                        -0.029898631158530527, 0.021978559310270727, -0.013894735839137404, 0.007192443263919398,
                        -0.002882857269240847, 0.0008306028666330542, -0.00015200685125235064, 1.3209805542592095e-05),
             t);
}

/// For |t| up to 0.57, with its square.
HELPER float small_asin(float t, float square) {
  return fma(t * square, POLYNOMIAL(square, 0.16667014F, 0.07485097F, 0.046687912F, 0.018508736F, 0.0512087F), t);
}
HELPER double small_asin(double t, double square) {
  return fma(t * square,
             POLYNOMIAL(square, 0.1666666666667021, 0.07499999999132663, 0.04464285788424396, 0.030381912584384493,
                        0.0223729644439834, 0.017339734338636562, 0.014106458860260329, 0.010491033987078343,
                        0.015281531363432629, -0.011366000544011625, 0.05430178513342302, -0.06211694243338684,
                        0.05562499489427343),
             t);
}

/// quarters · π/2 + angle. The product in the first is nearer to π/2 than any float, and costs no more than a sum.
HELPER float add_quarters(float quarters, float angle) { return fma(quarters * 0.8976148F, 1.7499671F, angle); }
HELPER double add_quarters(double quarters, double angle) {
  return fma(quarters, M_PI_2, fma(quarters, PI_REST / 2, angle));
}

HELPER float reciprocal_or_zero(float x) { return quick_reciprocal(x); }
HELPER double reciprocal_or_zero(double x) { return reaches(x, INFINITY) ? 0 : quick_reciprocal(x); }

#define INVERSE_TRIGONOMETRIC(T)                                                     \
  BUILTIN T atan(T x) {                                                              \
    const bool is_steep = fabs(x) > 1;                                               \
    const T angle = small_atan(is_steep ? reciprocal_or_zero(fabs(x)) : fabs(x));    \
    return copysign(is_steep ? add_quarters((T)1, -angle) : angle, x);               \
  }                                                                                  \
                                                                                     \
  BUILTIN T atanpi(T x) { return atan(x) * (T)M_1_PI; }                              \
                                                                                     \
  BUILTIN T atan2(T y, T x) {                                                        \
    const bool is_steep = fabs(y) > fabs(x);                                         \
    const T slope = (is_steep ? fabs(x) : fabs(y)) / (is_steep ? fabs(y) : fabs(x)); \
    T angle = small_atan(fabs(x) == fabs(y) ? (T)(x != 0) : slope);                  \
    if (is_steep) angle = add_quarters((T)1, -angle);                                \
    return copysign(copysign((T)1, x) < 0 ? add_quarters((T)2, -angle) : angle, y);  \
  }                                                                                  \
                                                                                     \
  /* asin |x| near 0, and half of acos |x| near 1. */                                \
  HELPER T folded_asin(T x, bool is_near_one) {                                      \
    const T square = is_near_one ? fma(fabs(x), (T) - 0.5F, (T)0.5F) : x * x;        \
    return small_asin(is_near_one ? quick_sqrt(square) : fabs(x), square);           \
  }                                                                                  \
                                                                                     \
  BUILTIN T asin(T x) {                                                              \
    const bool is_near_one = fabs(x) > 0.5625F;                                      \
    const T angle = folded_asin(x, is_near_one);                                     \
    return copysign(is_near_one ? add_quarters((T)1, -2 * angle) : angle, x);        \
  }                                                                                  \
                                                                                     \
  BUILTIN T acos(T x) {                                                              \
    const bool is_near_one = fabs(x) > 0.5625F;                                      \
    const T angle = folded_asin(x, is_near_one);                                     \
    if (!is_near_one) return add_quarters((T)1, -copysign(angle, x));                \
    return 2 * (x < 0 ? add_quarters((T)1, -angle) : angle);                         \
  }

INVERSE_TRIGONOMETRIC(float)
INVERSE_TRIGONOMETRIC(double)
