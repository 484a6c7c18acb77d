#include <algorithm>

#include "core/copy.h"
#include "ops/blas.h"

// BLAS levels 2 and 3. A row-major matrix is its own transpose in column-major order, so the back end is given each
// equation transposed: the sizes, the triangles and the sides change places.

namespace tercet {
namespace {

using backend::BlasOperand;
using backend::BlasRoutine;

/// The options that a routine has.
enum Takes : std::uint8_t {
  alpha = 1 << 0,
  beta = 1 << 1,
  transpose_a = 1 << 2,
  transpose_b = 1 << 3,
  triangle = 1 << 4,
  side = 1 << 5,
  diagonal = 1 << 6,
};

struct Matrix : BlasOperand {
  std::int64_t rows = 0;
  std::int64_t columns = 0;
  std::span<const std::int64_t> batch;

  /// The rows and the columns of op(matrix).
  std::array<std::int64_t, 2> as(Transpose transpose) const {
    return transpose == Transpose::none ? std::array{rows, columns} : std::array{columns, rows};
  }
};

Transpose flipped(Transpose transpose) { return transpose == Transpose::none ? Transpose::plain : Transpose::none; }

class MatrixOperation : public detail::BlasOperation {
 public:
  MatrixOperation(std::string_view name, const Blas& blas, const AnyBuffer& first, const MatrixOptions& options,
                  int takes, const Stream& stream)
      : BlasOperation(name, blas, first, stream) {
    const auto check = [&](Takes option, std::string_view what, int value, int last = 1) {
      if (value > last) refuse("the option ", what, " has no value ", value);
      if (value != 0 && (takes & option) == 0) refuse("it has no use for the option ", what, "; leave that out");
    };
    check(alpha, "alpha", options.alpha != 1.0 ? 1 : 0);
    check(beta, "beta", options.beta != 0.0 ? 1 : 0);
    check(transpose_a, "transpose_a", static_cast<int>(options.transpose_a), 2);
    check(transpose_b, "transpose_b", static_cast<int>(options.transpose_b), 2);
    check(triangle, "triangle", static_cast<int>(options.triangle));
    check(side, "side", static_cast<int>(options.side));
    check(diagonal, "diagonal", static_cast<int>(options.diagonal));

    const Transpose strongest = detail::is_complex(element.type) ? Transpose::conjugate : Transpose::plain;
    call.alpha = number("alpha", options.alpha);
    call.beta = number("beta", options.beta);
    call.transpose_a = std::min(options.transpose_a, strongest);
    call.transpose_b = std::min(options.transpose_b, strongest);
    call.triangle = options.triangle == Triangle::lower ? Triangle::upper : Triangle::lower;
    call.side = options.side == Side::left ? Side::right : Side::left;
    call.diagonal = options.diagonal;
  }

  Matrix matrices(std::string_view what, const AnyBuffer& buffer) {
    const backend::View view = operand(what, buffer);
    const std::span<const std::int64_t> lengths = buffer.shape().lengths();
    if (lengths.size() < 2) refuse(what, " has shape ", buffer.shape(), "; reshape it to (rows, columns)");
    const std::int64_t rows = lengths[lengths.size() - 2];
    const std::int64_t columns = lengths.back();
    return {{view, columns, lengths.size() > 2 ? rows * columns : 0}, rows, columns, lengths.first(lengths.size() - 2)};
  }

  Matrix matrix(std::string_view what, const AnyBuffer& buffer) {
    const Matrix result = matrices(what, buffer);
    if (!result.batch.empty()) refuse(what, " has shape ", buffer.shape(), ", and only gemm takes a batch of matrices");
    return result;
  }

  Matrix square(std::string_view what, const AnyBuffer& buffer) {
    const Matrix result = matrix(what, buffer);
    if (result.rows != result.columns) refuse(what, " has shape ", buffer.shape(), ", and must be square");
    return result;
  }

  BlasOperand vector(std::string_view what, const AnyBuffer& buffer, std::int64_t count, const AnyBuffer& a) {
    const backend::View view = operand(what, buffer);
    if (buffer.size() != count) {
      refuse(what, " has ", buffer.size(), " elements, and A of shape ", a.shape(), " needs ", count);
    }
    return {view};
  }

  /// Takes A, and the B that it multiplies from the side that the options give.
  Matrix multiplied(const AnyBuffer& a, const AnyBuffer& b) {
    const Matrix first = square("A", a);
    const Matrix second = matrix("B", b);
    const bool is_left = call.side == Side::right;
    if (first.rows != (is_left ? second.rows : second.columns)) {
      refuse("A of shape ", a.shape(), " cannot multiply B of shape ", b.shape(), " from the ",
             is_left ? "left" : "right");
    }
    call.a = first;
    call.m = second.columns;
    call.n = second.rows;
    return second;
  }

  void finish(BlasRoutine routine) {
    if (call.c.view.bytes == 0) return;
    if (call.a.view.bytes == 0 || call.alpha.value(call.type) == 0.0) {
      leave_product_out(routine);
      return;
    }
    for (BlasOperand* input : {&call.a, &call.b}) {
      if (detail::overlap(input->view, call.c.view)) input->view = detail::duplicate(*this, input->view);
    }
    run(routine);
  }

 private:
  /// BLAS then reads no input, and the libraries do not all keep to that.
  void leave_product_out(BlasRoutine routine) {
    const BlasScalar factor = call.beta.value(call.type);
    if (routine == BlasRoutine::ger || factor == 1.0) return;
    if (routine == BlasRoutine::syrk) {
      call.a = {temporary(call.n * element.size), call.n};
      detail::fill_zeros(*this, call.a.view);
      call.k = 1;
      call.transpose_a = Transpose::none;
      call.alpha = number("alpha", 1);
      run(routine);
    } else if (factor == 0.0) {
      detail::fill_zeros(*this, call.c.view);
    } else {
      call = {.type = call.type, .n = call.c.view.bytes / element.size, .c = {call.c.view}, .alpha = call.beta};
      run(BlasRoutine::scal);
    }
  }
};

void triangular_vector(MatrixOperation& operation, BlasRoutine routine, BlasRoutine on_matrices, const AnyBuffer& a,
                       const AnyBuffer& x) {
  backend::BlasCall& call = operation.call;
  const Matrix matrix = operation.square("A", a);
  call.a = matrix;
  call.n = matrix.rows;
  call.c = operation.vector("x", x, matrix.rows, a);
  // BLAS cannot conjugate without transposing, so x becomes a matrix of one row, which is multiplied from the right.
  if (call.transpose_a == Transpose::conjugate) {
    operation.finish(on_matrices);
    return;
  }
  call.transpose_a = flipped(call.transpose_a);
  operation.finish(routine);
}

}  // namespace

void Blas::gemv(const AnyBuffer& a, const AnyBuffer& x, const AnyBuffer& y, const MatrixOptions& options,
                const Stream& stream) const {
  MatrixOperation operation("gemv", *this, a, options, alpha | beta | transpose_a, stream);
  backend::BlasCall& call = operation.call;
  const Matrix matrix = operation.matrix("A", a);
  const auto [outputs, inputs] = matrix.as(call.transpose_a);
  call.a = matrix;
  call.b = operation.vector("x", x, inputs, a);
  call.c = operation.vector("y", y, outputs, a);
  if (call.transpose_a == Transpose::conjugate) {
    // BLAS cannot conjugate without transposing, so x and y become matrices of one row.
    std::swap(call.a, call.b);
    std::swap(call.transpose_a, call.transpose_b);
    call.n = outputs;
    call.k = inputs;
    operation.finish(BlasRoutine::gemm);
    return;
  }
  call.transpose_a = flipped(call.transpose_a);
  call.m = matrix.columns;
  call.n = matrix.rows;
  operation.finish(BlasRoutine::gemv);
}

void Blas::ger(const AnyBuffer& x, const AnyBuffer& y, const AnyBuffer& a, const MatrixOptions& options,
               const Stream& stream) const {
  MatrixOperation operation("ger", *this, x, options, alpha, stream);
  backend::BlasCall& call = operation.call;
  const Matrix matrix = operation.matrix("A", a);
  call.b = operation.vector("x", x, matrix.rows, a);
  call.a = operation.vector("y", y, matrix.columns, a);
  call.c = matrix;
  call.m = matrix.columns;
  call.n = matrix.rows;
  operation.finish(BlasRoutine::ger);
}

void Blas::symv(const AnyBuffer& a, const AnyBuffer& x, const AnyBuffer& y, const MatrixOptions& options,
                const Stream& stream) const {
  MatrixOperation operation("symv", *this, a, options, alpha | beta | triangle, stream);
  backend::BlasCall& call = operation.call;
  const Matrix matrix = operation.square("A", a);
  call.a = matrix;
  call.b = operation.vector("x", x, matrix.rows, a);
  call.c = operation.vector("y", y, matrix.rows, a);
  call.n = matrix.rows;
  operation.finish(BlasRoutine::symv);
}

void Blas::trmv(const AnyBuffer& a, const AnyBuffer& x, const MatrixOptions& options, const Stream& stream) const {
  MatrixOperation operation("trmv", *this, a, options, transpose_a | triangle | diagonal, stream);
  triangular_vector(operation, BlasRoutine::trmv, BlasRoutine::trmm, a, x);
}

void Blas::trsv(const AnyBuffer& a, const AnyBuffer& x, const MatrixOptions& options, const Stream& stream) const {
  MatrixOperation operation("trsv", *this, a, options, transpose_a | triangle | diagonal, stream);
  triangular_vector(operation, BlasRoutine::trsv, BlasRoutine::trsm, a, x);
}

void Blas::gemm(const AnyBuffer& a, const AnyBuffer& b, const AnyBuffer& c, const MatrixOptions& options,
                const Stream& stream) const {
  MatrixOperation operation("gemm", *this, a, options, alpha | beta | transpose_a | transpose_b, stream);
  backend::BlasCall& call = operation.call;
  const Matrix left = operation.matrices("A", a);
  const Matrix right = operation.matrices("B", b);
  const Matrix product = operation.matrices("C", c);
  const auto [rows, inner] = left.as(call.transpose_a);
  const auto [depth, columns] = right.as(call.transpose_b);
  if (inner != depth || rows != product.rows || columns != product.columns) {
    operation.refuse("op(A) is ", rows, " x ", inner, ", op(B) is ", depth, " x ", columns, " and C is ", product.rows,
                     " x ", product.columns, "; they must be m x k, k x n and m x n");
  }
  for (const Matrix* input : {&left, &right}) {
    if (!input->batch.empty() && !std::ranges::equal(input->batch, product.batch)) {
      operation.refuse("the shapes are ", a.shape(), ", ", b.shape(), " and ", c.shape(),
                       "; A and B must each have C's batch axes, or none");
    }
  }
  for (const std::int64_t length : product.batch) call.batch *= length;
  call.a = right;
  call.b = left;
  call.c = product;
  std::swap(call.transpose_a, call.transpose_b);
  call.m = columns;
  call.n = rows;
  call.k = inner;
  operation.finish(BlasRoutine::gemm);
}

void Blas::symm(const AnyBuffer& a, const AnyBuffer& b, const AnyBuffer& c, const MatrixOptions& options,
                const Stream& stream) const {
  MatrixOperation operation("symm", *this, a, options, alpha | beta | triangle | side, stream);
  operation.call.b = operation.multiplied(a, b);
  operation.call.c = operation.matrix("C", c);
  if (c.shape() != b.shape()) operation.refuse("C has shape ", c.shape(), ", and must have B's, ", b.shape());
  operation.finish(BlasRoutine::symm);
}

void Blas::syrk(const AnyBuffer& a, const AnyBuffer& c, const MatrixOptions& options, const Stream& stream) const {
  MatrixOperation operation("syrk", *this, a, options, alpha | beta | transpose_a | triangle, stream);
  backend::BlasCall& call = operation.call;
  if (call.transpose_a == Transpose::conjugate) operation.refuse("it cannot conjugate A; use gemm for that");
  const Matrix factor = operation.matrix("A", a);
  const Matrix product = operation.square("C", c);
  const auto [rows, inner] = factor.as(call.transpose_a);
  if (rows != product.rows) operation.refuse("C has shape ", c.shape(), ", and op(A) has ", rows, " rows");
  call.a = factor;
  call.c = product;
  call.transpose_a = flipped(call.transpose_a);
  call.n = rows;
  call.k = inner;
  operation.finish(BlasRoutine::syrk);
}

void Blas::trmm(const AnyBuffer& a, const AnyBuffer& b, const MatrixOptions& options, const Stream& stream) const {
  MatrixOperation operation("trmm", *this, a, options, alpha | transpose_a | triangle | side | diagonal, stream);
  operation.call.c = operation.multiplied(a, b);
  operation.finish(BlasRoutine::trmm);
}

void Blas::trsm(const AnyBuffer& a, const AnyBuffer& b, const MatrixOptions& options, const Stream& stream) const {
  MatrixOperation operation("trsm", *this, a, options, alpha | transpose_a | triangle | side | diagonal, stream);
  operation.call.c = operation.multiplied(a, b);
  operation.finish(BlasRoutine::trsm);
}

}  // namespace tercet
