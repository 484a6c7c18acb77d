#pragma once

#include "backends/backend.h"
#include "backends/cuda/context.h"

struct cublasContext;

namespace tercet::backend::cuda {

/// A cuBLAS handle, for as long as one stream lasts. Handles are reused and never destroyed: destroying one waits for
/// the whole GPU, which would spoil a recording that is under way.
class CublasLease {
 public:
  /// The context is current, here and in `run`.
  CublasLease(Context& context, CUstream stream);
  ~CublasLease();
  CublasLease(const CublasLease&) = delete;
  CublasLease& operator=(const CublasLease&) = delete;

  void run(const BlasCall& call);

 private:
  void check(int status) const;

  Context& context_;
  cublasContext* handle_ = nullptr;
  bool numbers_on_device_ = false;
};

}  // namespace tercet::backend::cuda
