#include "glue/failure.h"

#include <new>

#include "glue/runtime.h"
#include "tercet/files.h"

namespace tercet::glue {

Failure describe(const std::exception_ptr& exception) {
  try {
    std::rethrow_exception(exception);
  } catch (const KernelFaultError& error) {
    return {FailureKind::kernel_fault, error.what(), error.fault()};
  } catch (const CompileError& error) {
    return {FailureKind::compile, error.what(), {.file = error.file(), .line = error.line()}};
  } catch (const OutOfDeviceMemoryError& error) {
    return {FailureKind::out_of_device_memory, error.what()};
  } catch (const DeviceUnavailableError& error) {
    return {FailureKind::device_unavailable, error.what()};
  } catch (const FileError& error) {
    return {FailureKind::file, error.what()};
  } catch (const ClosedError& error) {
    return {FailureKind::closed, error.what()};
  } catch (const std::invalid_argument& error) {
    return {FailureKind::invalid_argument, error.what()};
  } catch (const std::logic_error& error) {
    return {FailureKind::invalid_state, error.what()};
  } catch (const std::bad_alloc&) {
    return {FailureKind::out_of_host_memory, "no host memory"};  // Short enough to need none.
  } catch (const std::exception& error) {
    return {FailureKind::other, error.what()};
  } catch (...) {
    return {FailureKind::other, "a driver threw an exception of an unknown type"};
  }
}

void raise_current() noexcept { runtime::raise(describe(std::current_exception())); }

}  // namespace tercet::glue
