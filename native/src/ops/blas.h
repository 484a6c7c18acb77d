#pragma once

#include "backends/blas.h"
#include "ops/built_in.h"

namespace tercet::detail {

/// One public BLAS call: the checks that all routines share, and the back end's call that they build.
class BlasOperation : public Operation {
 public:
  /// The first buffer sets the type.
  BlasOperation(std::string_view name, const Blas& blas, const AnyBuffer& first, const Stream& stream);

  /// `what` is the parameter's name.
  backend::View operand(std::string_view what, const AnyBuffer& buffer);

  /// Sets `call.n`, and returns x, or x and y.
  backend::BlasOperand vector(const AnyBuffer& x, const VectorOptions& options);
  std::array<backend::BlasOperand, 2> vectors(const AnyBuffer& x, const AnyBuffer& y, const VectorOptions& options);

  backend::BlasNumber number(std::string_view what, BlasScalar value) const;

  /// One of our own kernels, in the call's type.
  BuiltIn kernel(std::string_view file, std::string_view name) const;

  /// Queues `call`, which is no reduction.
  void run(backend::BlasRoutine routine);
  /// Refuses a call that is too large for the device's library.
  void require_supported() const;

  const Element element;
  backend::BlasCall call;

 private:
  bool run_if_small();
  backend::BlasOperand strided(std::string_view what, const backend::View& view, std::int64_t stride) const;
};

}  // namespace tercet::detail
