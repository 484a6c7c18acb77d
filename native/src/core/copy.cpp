#include "core/copy.h"

#include <algorithm>

#include "core/transfer.h"
#include "platform/system.h"

namespace tercet {
namespace {

using detail::Access;
using detail::Operation;

void require_room(const Operation& operation, const Element& element, std::int64_t source_bytes,
                  std::int64_t destination_bytes) {
  if (destination_bytes < source_bytes) {
    operation.refuse("the source has ", source_bytes / element.size, " elements and the destination only ",
                     destination_bytes / element.size, "; slice the source, or use a longer destination");
  }
}

/// Returns when the data has arrived, since no stream of the other device could be told to wait for it.
void copy_between_devices(Operation& reading, const backend::View& source, const AnyBuffer& destination) {
  reading.require_live_stream();
  Operation writing(reading.name(), detail::device_of(destination), {});
  const backend::View target = writing.use(destination);
  if (source.bytes == 0) return;

  if (reading.device().info.backend == Backend::cuda && writing.device().info.backend == Backend::cuda &&
      !detail::overlap(source, target)) {
    writing.queue().synchronize();
    reading.submit([&](backend::Stream& stream) { stream.copy(target.part(0, source.bytes), source); });
    reading.queue().synchronize();
    return;
  }
  const std::int64_t step = std::min<std::int64_t>(source.bytes, 32 << 20);
  const std::shared_ptr<void> relay = platform::allocate_pages(step);
  for (std::int64_t offset = 0; offset < source.bytes; offset += step) {
    const std::int64_t bytes = std::min(step, source.bytes - offset);
    detail::download(reading, {relay.get(), bytes}, source.part(offset, bytes));
    detail::upload(writing, target.part(offset, bytes), {relay.get(), bytes});
  }
  writing.queue().synchronize();
}

const detail::PinnedState& use_pinned(Operation& operation, const AnyPinnedBuffer& buffer) {
  const detail::PinnedState& pinned = Access::state(buffer);
  operation.require_live_stream();
  operation.require_same_device(pinned.device(), "pinned buffer");
  operation.use(pinned.get(operation.name()));
  return pinned;
}

}  // namespace

backend::View detail::duplicate(Operation& operation, const backend::View& source) {
  const backend::View result = operation.temporary(source.bytes);
  copy(operation, result, source);
  return result;
}

void detail::copy(Operation& operation, const backend::View& destination, const backend::View& source) {
  if (source.bytes == 0) return;
  const backend::View target = destination.part(0, source.bytes);
  if (!overlap(target, source)) {
    operation.submit([&](backend::Stream& stream) { stream.copy(target, source); });
    return;
  }
  if (target.address() == source.address()) return;

  // Piece by piece from the end that is overwritten last, so the extra memory does not grow with the buffer.
  const backend::View relay = operation.temporary(std::min<std::int64_t>(source.bytes, 64 << 20));
  operation.submit([&](backend::Stream& stream) {
    for (std::int64_t done = 0; done < source.bytes; done += relay.bytes) {
      const std::int64_t bytes = std::min(relay.bytes, source.bytes - done);
      const std::int64_t offset = target.address() < source.address() ? done : source.bytes - done - bytes;
      stream.copy(relay.part(0, bytes), source.part(offset, bytes));
      stream.copy(target.part(offset, bytes), relay.part(0, bytes));
    }
  });
}

void AnyBuffer::copy_from(HostInput source, const Stream& stream) const {
  Operation operation("copy from array", detail::device_of(*this), stream);
  const backend::View view = operation.use(*this);
  detail::require_elements(operation.name(), source, element());
  require_room(operation, element(), source.bytes, view.bytes);
  detail::upload(operation, view.part(0, source.bytes), source);
}

void AnyBuffer::copy_to(HostOutput destination, const Stream& stream) const {
  Operation operation("copy to array", detail::device_of(*this), stream);
  const backend::View view = operation.use(*this);
  detail::require_elements(operation.name(), destination, element());
  require_room(operation, element(), view.bytes, destination.bytes);
  detail::download(operation, destination, view);
}

void AnyBuffer::copy_to(const AnyBuffer& destination, const Stream& stream) const {
  Operation operation("copy", detail::device_of(*this), stream);
  const backend::View source = operation.use(*this);
  detail::require_same_element(operation.name(), element(), destination.element());
  require_room(operation, element(), source.bytes, destination.size_in_bytes());
  if (&detail::device_of(destination) == &operation.device()) {
    detail::copy(operation, operation.use(destination), source);
  } else {
    copy_between_devices(operation, source, destination);
  }
}

void AnyBuffer::copy_from_async(const AnyPinnedBuffer& source, const Stream& stream) const {
  Operation operation("copy from pinned buffer", detail::device_of(*this), stream);
  const backend::View view = operation.use(*this);
  const detail::PinnedState& pinned = use_pinned(operation, source);
  detail::require_same_element(operation.name(), pinned.element, element());
  require_room(operation, element(), pinned.bytes(), view.bytes);
  if (pinned.bytes() == 0) return;
  operation.submit([&](backend::Stream& queue) { queue.upload(view.part(0, pinned.bytes()), pinned.data()); });
}

void AnyBuffer::copy_to_async(const AnyPinnedBuffer& destination, const Stream& stream) const {
  Operation operation("copy to pinned buffer", detail::device_of(*this), stream);
  const backend::View view = operation.use(*this);
  const detail::PinnedState& pinned = use_pinned(operation, destination);
  detail::require_same_element(operation.name(), element(), pinned.element);
  require_room(operation, element(), view.bytes, pinned.bytes());
  if (view.bytes == 0) return;
  operation.submit([&](backend::Stream& queue) { queue.download(pinned.data(), view); });
}

void AnyBuffer::fill_with(std::span<const std::byte> value, const Stream& stream) const {
  Operation operation("fill", detail::device_of(*this), stream);
  const backend::View view = operation.use(*this);
  if (std::ssize(value) != element().size) {
    operation.refuse("the value has ", value.size(), " bytes, and an element of this buffer ", element().size);
  }
  detail::fill(operation, view, value);
}

}  // namespace tercet
