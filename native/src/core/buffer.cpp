#include "core/checks.h"
#include "core/handles.h"

namespace tercet {
namespace {

using detail::Access;

AnyBuffer view_of(std::string_view operation, const detail::BufferState& parent, std::int64_t offset,
                  const Element& element, const Shape& shape) {
  const detail::Visit visit(operation, parent.device());
  const std::int64_t start = parent.offset + offset * element.size;
  const backend::View view = parent.get(operation)->view(start, shape.count() * element.size);
  if (detail::placement(view) % element.alignment != 0) {
    detail::fail(operation, "the view would start at byte ", start, " of its buffer, and ", element,
                 " needs a multiple of ", element.alignment, "; slice at such a byte, or copy the data");
  }
  return Access::make<AnyBuffer>(std::make_shared<detail::BufferState>(parent.whole, false, start, element, shape));
}

}  // namespace

Element AnyBuffer::element() const { return Access::state(*this).element; }

const Shape& AnyBuffer::shape() const { return Access::state(*this).shape; }

AnyBuffer AnyBuffer::slice(std::int64_t offset, std::int64_t count) const {
  detail::require_range("slice", offset, count, size());
  return view_of("slice", *state_, offset, element(), count);
}

AnyBuffer AnyBuffer::reshape(const Shape& shape) const {
  if (shape.count() != size()) {
    detail::fail("reshape", shape, " has ", shape.count(), " elements and the buffer ", size(),
                 "; slice or cast to cover less");
  }
  return view_of("reshape", *state_, 0, element(), shape);
}

AnyBuffer AnyBuffer::cast(const Element& element) const {
  return cast_at(0, element, size_in_bytes() / detail::checked_bytes("cast", element, 1));
}

AnyBuffer AnyBuffer::cast_at(std::int64_t offset, const Element& element, const Shape& shape) const {
  detail::require_range("cast", offset, shape.count(), size_in_bytes() / detail::checked_bytes("cast", element, 1));
  return view_of("cast", *state_, offset, element, shape);
}

NativeBuffer AnyBuffer::native_handle() const {
  const detail::BufferState& state = Access::state(*this);
  const detail::Visit visit("native handle", state.device());
  const auto block = state.get("native handle");
  // Code outside the library cannot be made to wait for the buffer's first contents.
  if (!block->birth.has_passed()) block->birth.queue->wait_for(block->birth.number);
  if (!block->memory) return {};
  block->memory->expose();
  if (block->memory->is_address) return {block->memory->handle + state.offset, 0};
  return {block->memory->handle, state.offset};
}

void AnyBuffer::close() const noexcept { Access::close(*this); }

void detail::require_element(const AnyBuffer& buffer, const Element& element) {
  if (buffer.element() != element) fail("buffer", "it holds ", buffer.element(), ", not ", element, "; cast it");
}

}  // namespace tercet
