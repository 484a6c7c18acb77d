#pragma once

#include <complex>
#include <cstdint>
#include <memory>
#include <optional>

#include "tercet/buffer.h"

namespace tercet {

namespace detail {
class DeviceState;
}

/// A factor or a result of any of the four types. With real buffers its imaginary part is zero.
using BlasScalar = std::complex<double>;

enum class Transpose : std::uint8_t { none, plain, conjugate };
enum class Triangle : std::uint8_t { lower, upper };
enum class Side : std::uint8_t { left, right };
enum class Diagonal : std::uint8_t { stored, unit };

/// Which elements of its buffers a vector routine takes.
struct VectorOptions {
  std::optional<std::int64_t> count;  ///< By default as many as there are, which must be as many in x as in y.
  std::int64_t x_stride = 1;
  std::int64_t y_stride = 1;
};

/// A routine refuses an option that it has no use for.
struct MatrixOptions {
  BlasScalar alpha = 1;
  BlasScalar beta = 0;  ///< With 0, what the output held is ignored, even NaN.
  Transpose transpose_a = Transpose::none;
  Transpose transpose_b = Transpose::none;
  Triangle triangle = Triangle::lower;  ///< The half that is used of a symmetric or triangular matrix.
  Side side = Side::left;               ///< Where A stands in the product.
  Diagonal diagonal = Diagonal::stored;
};

/// BLAS on float, double and both complex types. Matrices are row-major, and their sizes are the buffers' shapes; a
/// vector may have any shape. An output may overlap an input. Calls that return a number wait for the stream; their
/// `_into` forms leave it in the first element of `result` instead, so they can be recorded.
class TERCET_API Blas {
 public:
  /// The 1-based position of the first element of largest magnitude (|re| + |im| if complex), or of the first NaN;
  /// 0 for an empty vector.
  std::int64_t iamax(const AnyBuffer& x, const Stream& stream = {}) const { return iamax(x, x.size(), 1, stream); }
  std::int64_t iamax(const AnyBuffer& x, std::int64_t count, std::int64_t stride, const Stream& stream = {}) const;
  void iamax_into(const AnyBuffer& x, const Buffer<std::int64_t>& result, const VectorOptions& options = {},
                  const Stream& stream = {}) const;

  /// The same for the smallest magnitude.
  std::int64_t iamin(const AnyBuffer& x, const Stream& stream = {}) const { return iamin(x, x.size(), 1, stream); }
  std::int64_t iamin(const AnyBuffer& x, std::int64_t count, std::int64_t stride, const Stream& stream = {}) const;
  void iamin_into(const AnyBuffer& x, const Buffer<std::int64_t>& result, const VectorOptions& options = {},
                  const Stream& stream = {}) const;

  /// The sum of |re| + |im|. `result` is real, of x's precision.
  double asum(const AnyBuffer& x, const VectorOptions& options = {}, const Stream& stream = {}) const;
  void asum_into(const AnyBuffer& x, const AnyBuffer& result, const VectorOptions& options = {},
                 const Stream& stream = {}) const;

  /// The Euclidean norm, with no overflow or underflow on the way. `result` is real, of x's precision.
  double nrm2(const AnyBuffer& x, const VectorOptions& options = {}, const Stream& stream = {}) const;
  void nrm2_into(const AnyBuffer& x, const AnyBuffer& result, const VectorOptions& options = {},
                 const Stream& stream = {}) const;

  /// The sum of x y.
  BlasScalar dot(const AnyBuffer& x, const AnyBuffer& y, const VectorOptions& options = {},
                 const Stream& stream = {}) const;
  void dot_into(const AnyBuffer& x, const AnyBuffer& y, const AnyBuffer& result, const VectorOptions& options = {},
                const Stream& stream = {}) const;

  template <std::floating_point T>
  T dot(const Buffer<T>& x, const Buffer<T>& y, const VectorOptions& options = {}, const Stream& stream = {}) const {
    return static_cast<T>(dot(static_cast<const AnyBuffer&>(x), y, options, stream).real());
  }

  /// The sum of conj(x) y.
  BlasScalar dotc(const AnyBuffer& x, const AnyBuffer& y, const VectorOptions& options = {},
                  const Stream& stream = {}) const;
  void dotc_into(const AnyBuffer& x, const AnyBuffer& y, const AnyBuffer& result, const VectorOptions& options = {},
                 const Stream& stream = {}) const;

  /// y = alpha x + y.
  void axpy(BlasScalar alpha, const AnyBuffer& x, const AnyBuffer& y, const VectorOptions& options = {},
            const Stream& stream = {}) const;
  /// x = alpha x.
  void scal(BlasScalar alpha, const AnyBuffer& x, const VectorOptions& options = {}, const Stream& stream = {}) const;
  /// y = x.
  void copy(const AnyBuffer& x, const AnyBuffer& y, const VectorOptions& options = {}, const Stream& stream = {}) const;
  /// The two share no element.
  void swap(const AnyBuffer& x, const AnyBuffer& y, const VectorOptions& options = {}, const Stream& stream = {}) const;
  /// (x, y) = (c x + s y, c y - conj(s) x). The two share no element.
  void rot(const AnyBuffer& x, const AnyBuffer& y, double c, BlasScalar s, const VectorOptions& options = {},
           const Stream& stream = {}) const;

  // Below, op(A) is A as `transpose_a` asks.

  /// y = alpha op(A) x + beta y.
  void gemv(const AnyBuffer& a, const AnyBuffer& x, const AnyBuffer& y, const MatrixOptions& options = {},
            const Stream& stream = {}) const;
  /// A = alpha x y^T + A.
  void ger(const AnyBuffer& x, const AnyBuffer& y, const AnyBuffer& a, const MatrixOptions& options = {},
           const Stream& stream = {}) const;
  /// y = alpha A x + beta y, for a symmetric A.
  void symv(const AnyBuffer& a, const AnyBuffer& x, const AnyBuffer& y, const MatrixOptions& options = {},
            const Stream& stream = {}) const;
  /// x = op(A) x, for a triangular A.
  void trmv(const AnyBuffer& a, const AnyBuffer& x, const MatrixOptions& options = {}, const Stream& stream = {}) const;
  /// x = op(A)^-1 x, for a triangular A.
  void trsv(const AnyBuffer& a, const AnyBuffer& x, const MatrixOptions& options = {}, const Stream& stream = {}) const;

  /// C = alpha op(A) op(B) + beta C. Axes before the last two are a batch; an A or B without them serves all of it.
  void gemm(const AnyBuffer& a, const AnyBuffer& b, const AnyBuffer& c, const MatrixOptions& options = {},
            const Stream& stream = {}) const;
  /// C = alpha A B + beta C, or B A on the right, for a symmetric A.
  void symm(const AnyBuffer& a, const AnyBuffer& b, const AnyBuffer& c, const MatrixOptions& options = {},
            const Stream& stream = {}) const;
  /// One triangle of C = alpha op(A) op(A)^T + beta C.
  void syrk(const AnyBuffer& a, const AnyBuffer& c, const MatrixOptions& options = {}, const Stream& stream = {}) const;
  /// B = alpha op(A) B, or B op(A) on the right, for a triangular A.
  void trmm(const AnyBuffer& a, const AnyBuffer& b, const MatrixOptions& options = {}, const Stream& stream = {}) const;
  /// B = alpha op(A)^-1 B, or B op(A)^-1 on the right, for a triangular A.
  void trsm(const AnyBuffer& a, const AnyBuffer& b, const MatrixOptions& options = {}, const Stream& stream = {}) const;

 private:
  friend detail::Access;
  explicit Blas(std::shared_ptr<detail::DeviceState> state) : state_(std::move(state)) {}
  std::shared_ptr<detail::DeviceState> state_;
};

}  // namespace tercet
