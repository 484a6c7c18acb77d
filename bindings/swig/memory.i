%public_argument(const tercet::AnyBuffer&, DeviceBuffer, DeviceBuffer, AnyBufferRef)
%public_argument(const tercet::AnyPinnedBuffer&, PinnedBuffer, PinnedBuffer<?>, AnyPinnedBufferRef)

// The managed side knows these already.
%ignore tercet::AnyBuffer::element;
%ignore tercet::AnyPinnedBuffer::element;
%ignore tercet::AnyPinnedBuffer::data;
%ignore tercet::detail::require_element;

%ignore tercet::Region::extent;
%ignore tercet::Region::source_origin;
%ignore tercet::Region::destination_origin;
%extend tercet::Region {
  Region(const tercet::Shape& extent, const std::vector<std::int64_t>& source,
         const std::vector<std::int64_t>& destination) {
    return new tercet::Region{extent, source, destination};
  }
}

%include "tercet/pinned.h"
%include "tercet/any_buffer.h"
