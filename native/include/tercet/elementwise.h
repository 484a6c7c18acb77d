#pragma once

#include <complex>
#include <initializer_list>
#include <span>
#include <string_view>

#include "tercet/kernel_arg.h"

// Operations on corresponding elements of buffers. Their numeric types may differ: the result is converted to the
// output's. The inputs have one shape, and a flat output may be longer. An output may be, or overlap, an input.

namespace tercet {

/// Computes an expression such as "a * x + y" for every element, in one kernel. Each operand is a buffer or a number.
/// Those that `arg` does not name take the expression's names in order of appearance.
TERCET_API void map(std::string_view expression, std::span<const KernelArg> operands, const AnyBuffer& output,
                    const Stream& stream = {});

inline void map(std::string_view expression, std::initializer_list<KernelArg> operands, const AnyBuffer& output,
                const Stream& stream = {}) {
  map(expression, std::span(operands), output, stream);
}

TERCET_API void add(const AnyBuffer& x, const AnyBuffer& y, const AnyBuffer& output, const Stream& stream = {});
TERCET_API void subtract(const AnyBuffer& x, const AnyBuffer& y, const AnyBuffer& output, const Stream& stream = {});
TERCET_API void multiply(const AnyBuffer& x, const AnyBuffer& y, const AnyBuffer& output, const Stream& stream = {});
TERCET_API void divide(const AnyBuffer& x, const AnyBuffer& y, const AnyBuffer& output, const Stream& stream = {});

/// output = a x.
TERCET_API void scale(std::complex<double> a, const AnyBuffer& x, const AnyBuffer& output, const Stream& stream = {});

/// output = a x + b y.
TERCET_API void multiply_add(std::complex<double> a, const AnyBuffer& x, std::complex<double> b, const AnyBuffer& y,
                             const AnyBuffer& output, const Stream& stream = {});

/// y = a x + b y within a region, whose source is `x` and whose destination is `y`.
TERCET_API void multiply_add_region(std::complex<double> a, const AnyBuffer& x, std::complex<double> b,
                                    const AnyBuffer& y, const Region& region, const Stream& stream = {});

TERCET_API void absolute(const AnyBuffer& x, const AnyBuffer& output, const Stream& stream = {});
TERCET_API void real_part(const AnyBuffer& x, const AnyBuffer& output, const Stream& stream = {});
TERCET_API void imaginary_part(const AnyBuffer& x, const AnyBuffer& output, const Stream& stream = {});

/// Integers wrap. A floating-point number becomes the nearest integer toward zero that fits, and NaN becomes 0.
TERCET_API void convert(const AnyBuffer& x, const AnyBuffer& output, const Stream& stream = {});

// A 2x2 matrix is four complex numbers in a row-major run.

/// Matrix products. An input with one real or complex number for each matrix of `output` holds multiples of the
/// identity.
TERCET_API void multiply_2x2(const AnyBuffer& x, const AnyBuffer& y, const AnyBuffer& output,
                             const Stream& stream = {});

/// Sets every matrix to `value` times the identity.
TERCET_API void fill_diagonal_2x2(std::complex<double> value, const AnyBuffer& output, const Stream& stream = {});

// These wait for the stream.

/// Whether two buffers of one type have the same shape and values. NaN equals nothing.
TERCET_API bool all_equal(const AnyBuffer& x, const AnyBuffer& y, const Stream& stream = {});

struct ErrorStatistics {
  double min = 0;
  double max = 0;
  double mean = 0;
  double standard_deviation = 0;
};

/// Of |approximate - exact| / |exact|, or of the difference alone where `exact` is zero.
TERCET_API ErrorStatistics relative_error(const AnyBuffer& approximate, const AnyBuffer& exact,
                                          const Stream& stream = {});

}  // namespace tercet
