%{
#include "glue/lists.h"
%}

%enumeration(tercet::Compression, Compression)
%words_argument(const std::vector<tercet::AnyBuffer>& columns, std::vector<tercet::AnyBuffer>,
                $1 = &(local = tercet::glue::buffers_at<tercet::AnyBuffer>(words)))

// Zero is no element.
%number(const std::optional<tercet::Element>&, std::int64_t, long, long, nullptr, 0)
%typemap(in) const std::optional<tercet::Element>& (std::optional<tercet::Element> element) {
  if ($input != 0) element = tercet::glue::unpack_element($input);
  $1 = &element;
}

%ignore tercet::NamedBuffer;
%extend std::vector<tercet::NamedBuffer> {
  void add(const std::string& name, const tercet::AnyBuffer& buffer) { $self->push_back({name, buffer}); }
  void clear() { $self->clear(); }
}
%ignore std::vector<tercet::NamedBuffer>::at;

// For a buffer whose type the file has decided.
%extend tercet::AnyBuffer {
  int type_number() const { return static_cast<int>($self->element().type); }
}

%include "tercet/files.h"

%template(NamedBufferList) std::vector<tercet::NamedBuffer>;
