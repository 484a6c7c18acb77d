#include "core/box.h"
#include "core/copy.h"
#include "core/transfer.h"

namespace tercet {
namespace {

using detail::Box;
using detail::Operation;

template <class Byte>
void require_shape(const Operation& operation, const HostArray<Byte>& array, const Element& element,
                   const Shape& shape) {
  detail::require_elements(operation.name(), array, element);
  if (array.bytes / element.size < shape.count()) {
    operation.refuse("the array has ", array.bytes / element.size, " elements, and its shape ", shape, " needs ",
                     shape.count());
  }
}

backend::View pack(Operation& operation, const Box& box, const backend::View& array) {
  const backend::View packed = operation.temporary(box.bytes());
  copy_box(operation, box.packed_in(packed), box.in(array), box.extent);
  return packed;
}

void unpack(Operation& operation, const Box& box, const backend::View& array, const backend::View& packed) {
  copy_box(operation, box.in(array), box.packed_in(packed), box.extent);
}

}  // namespace

void AnyBuffer::copy_region_from(HostInput source, const Shape& source_shape, const Region& region,
                                 const Stream& stream) const {
  Operation operation("copy region from array", detail::device_of(*this), stream);
  const backend::View view = operation.use(*this);
  require_shape(operation, source, element(), source_shape);
  const Box from = locate(operation, "source", source_shape, element(), region.source_origin, region.extent);
  const Box to = locate(operation, "destination", shape(), element(), region.destination_origin, region.extent);
  if (to.bytes() == 0) return;
  const backend::View packed = to.is_packed() ? to.in(view).view : operation.temporary(to.bytes());
  detail::upload(operation, packed, source.part(from.offset, from.span()), from.layout());
  if (!to.is_packed()) unpack(operation, to, view, packed);
}

void AnyBuffer::copy_region_to(HostOutput destination, const Shape& destination_shape, const Region& region,
                               const Stream& stream) const {
  Operation operation("copy region to array", detail::device_of(*this), stream);
  operation.require_live_stream();
  const backend::View view = operation.use(*this);
  require_shape(operation, destination, element(), destination_shape);
  const Box from = locate(operation, "source", shape(), element(), region.source_origin, region.extent);
  const Box to =
      locate(operation, "destination", destination_shape, element(), region.destination_origin, region.extent);
  if (to.bytes() == 0) return;
  const backend::View packed = from.is_packed() ? from.in(view).view : pack(operation, from, view);
  detail::download(operation, destination.part(to.offset, to.span()), packed, to.layout());
}

void AnyBuffer::copy_region_to(const AnyBuffer& destination, const Region& region, const Stream& stream) const {
  Operation operation("copy region", detail::device_of(*this), stream);
  const backend::View source = operation.use(*this);
  const backend::View target = operation.use(destination);
  detail::require_same_element(operation.name(), element(), destination.element());
  const Box from = locate(operation, "source", shape(), element(), region.source_origin, region.extent);
  const Box to =
      locate(operation, "destination", destination.shape(), element(), region.destination_origin, region.extent);
  if (to.bytes() == 0) return;
  if (detail::overlap(from.in(source).view, to.in(target).view)) {
    unpack(operation, to, target, pack(operation, from, source));
  } else {
    detail::copy_box(operation, to.in(target), from.in(source), to.extent);
  }
}

}  // namespace tercet
