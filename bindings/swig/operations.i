%enumeration(tercet::Precision, Precision)
%enumeration(tercet::FftDirection, FftDirection)
%enumeration(tercet::FftInput, FftInput)
%enumeration(tercet::FftNorm, FftNorm)
%enumeration(tercet::ConvolutionMode, ConvolutionMode)

// Where a result has a fixed type, the managed signature says so and the glue checks it.
%define %typed_buffer(T)
%apply const tercet::AnyBuffer& { const Buffer<T>& };
#ifdef SWIGJAVA
%unwrapped_argument(const Buffer<T>&, AnyBufferRef)
#endif
%typemap(in) const Buffer<T>& (std::optional<tercet::Buffer<T>> typed) {
  TERCET_CONVERT($null, $1 = &typed.emplace(*%argument_address(tercet::AnyBuffer)));
}
%enddef
namespace tercet {
template <class T>
class Buffer;
%typed_buffer(std::int64_t)
}

// Each language runs the loop over `next` itself, so that no user code runs below a native frame.
%ignore tercet::Pipeline::run;
%proxy_type(std::optional<tercet::Chunk>, ChunkRef)
%owned_result(std::optional<tercet::Chunk>, new_or_null($1))
%{
static tercet::Chunk* new_or_null(std::optional<tercet::Chunk>&& chunk) {
  return chunk ? new tercet::Chunk(std::move(*chunk)) : nullptr;
}
%}

%rename("$ignore", regextarget=1, fullname=1, %$isvariable) "^tercet::(Pipeline|Fft)Spec::";
%ignore tercet::FftPlan::spec;
%ignore tercet::FftLayout;
%extend tercet::PipelineSpec {
  PipelineSpec(const tercet::Element& input, const tercet::Element& output, std::int64_t input_per_item,
               std::int64_t output_per_item, std::int64_t items_per_chunk) {
    return new tercet::PipelineSpec{input, output, input_per_item, output_per_item, items_per_chunk};
  }
}

// By value, these are proxies; by reference they would be the public classes.
%ignore tercet::Chunk::input;
%ignore tercet::Chunk::output;
%ignore tercet::Chunk::stream;
%extend tercet::Chunk {
  tercet::AnyBuffer input_buffer() const { return $self->input; }
  tercet::AnyBuffer output_buffer() const { return $self->output; }
  tercet::Stream work_stream() const { return $self->stream; }
}

%immutable;
%nodefaultctor tercet::Chunk;
%include "tercet/pipeline.h"
%mutable;
%include "tercet/fft.h"
