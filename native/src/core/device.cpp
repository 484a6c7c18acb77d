#include "tercet/device.h"

#include "core/checks.h"
#include "core/copy.h"
#include "core/selector.h"
#include "core/transfer.h"

namespace tercet {
namespace {

using detail::Access;
using detail::Operation;

template <class Initialize>
AnyBuffer create(std::string_view name, detail::DeviceState& device, const Element& element, const Shape& shape,
                 const Stream& stream, const Initialize& initialize) {
  Operation operation(name, device, stream);
  const std::int64_t bytes = detail::checked_bytes(name, element, shape.count());
  auto block = operation.allocate(bytes);
  initialize(operation, block->view(0, bytes));
  operation.publish(*block);
  return detail::make_buffer(device, std::move(block), element, shape);
}

}  // namespace

std::string to_string(Backend backend) {
  return std::array{"cuda", "opencl", "emulator"}.at(static_cast<std::size_t>(backend));
}

Device Device::open(std::string_view selector, const DeviceOptions& options) {
  return Device(detail::DeviceState::open(detail::select_one(selector), options));
}

Device Device::open_opencl(const NativeDevice& native, const DeviceOptions& options) {
  return Device(detail::DeviceState::open(backend::adopt_opencl(native), options));
}

const DeviceInfo& Device::info() const { return Access::state(*this).info; }

MemoryUsage Device::memory_usage() const {
  detail::DeviceState& device = Access::state(*this);
  if (device.gate.enter()) {
    device.assets.collect();
    device.gate.leave();
  }
  MemoryUsage usage = device.pool.usage();
  usage.staging_bytes = device.staging.bytes();
  return usage;
}

AnyBuffer Device::allocate(const Element& element, const Shape& shape, const Stream& stream) const {
  return create("allocate", Access::state(*this), element, shape, stream,
                [](Operation& operation, const backend::View& view) {
                  operation.require_live_stream();
                  detail::fill_zeros(operation, view);
                });
}

AnyBuffer Device::allocate_uninitialized(const Element& element, const Shape& shape, const Stream& stream) const {
  return create("allocate", Access::state(*this), element, shape, stream, [](Operation&, const backend::View&) {});
}

AnyBuffer Device::upload(const Element& element, const Shape& shape, HostInput source, const Stream& stream) const {
  const std::int64_t bytes = detail::checked_bytes("upload", element, shape.count());
  detail::require_elements("upload", source, element);
  if (source.bytes != bytes) {
    detail::fail("upload", "the array has ", source.bytes / element.size, " elements and the shape ", shape, " has ",
                 shape.count());
  }
  return create("upload", Access::state(*this), element, shape, stream,
                [&](Operation& operation, const backend::View& view) { detail::upload(operation, view, source); });
}

Blas Device::blas() const { return Access::make<Blas>(state_); }

Stream Device::default_stream() const {
  detail::DeviceState& device = Access::state(*this);
  const detail::Visit visit("default stream", device);
  return detail::make_stream(device, device.default_stream());
}

Stream Device::create_stream() const {
  detail::DeviceState& device = Access::state(*this);
  const detail::Visit visit("create stream", device);
  return detail::make_stream(device, device.add_stream(device.backend().create_stream(), detail::Queue::Kind::own));
}

NativeDevice Device::native_handle() const {
  const detail::Visit visit("native handle", Access::state(*this));
  return state_->backend().native_handle();
}

AnyBuffer Device::wrap(const NativeBuffer& native, const Element& element, const Shape& shape) const {
  detail::DeviceState& device = Access::state(*this);
  const detail::Visit visit("wrap", device);
  const std::int64_t bytes = detail::checked_bytes("wrap", element, shape.count());
  if (native.offset < 0 || native.offset > std::numeric_limits<std::int64_t>::max() - bytes) {
    detail::fail("wrap", "the offset ", native.offset, " is out of range");
  }
  if (native.handle == 0 && bytes > 0) detail::fail("wrap", "the handle is null");

  device.collect();
  auto block = std::make_unique<detail::Block>();
  if (bytes > 0) block->memory = device.backend().wrap(native, bytes);
  const std::int64_t offset =
      bytes == 0 ? 0 : static_cast<std::int64_t>(native.handle + native.offset - block->memory->handle);
  if (detail::placement(block->view(offset, bytes)) % element.alignment != 0) {
    detail::fail("wrap", "the memory is not aligned to ", element.alignment, " bytes, as ", element, " must be");
  }
  return detail::make_buffer(device, device.assets.adopt(std::move(block)), element, shape, offset);
}

Stream Device::wrap_stream(std::uintptr_t native) const {
  detail::DeviceState& device = Access::state(*this);
  const detail::Visit visit("wrap stream", device);
  return detail::make_stream(device,
                             device.add_stream(device.backend().wrap_stream(native), detail::Queue::Kind::foreign));
}

void Device::synchronize() const {
  const detail::HostSpan span("synchronize");
  const detail::Visit visit("synchronize", Access::state(*this));
  state_->synchronize();
}

std::string Device::take_output() const {
  const detail::Visit visit("take output", Access::state(*this));
  state_->synchronize();
  return state_->backend().take_output();
}

void Device::close() const noexcept { Access::close(*this); }

}  // namespace tercet
