%enumeration(tercet::Reduction, Reduction)

// Operands cross as a launch's message does, and a complex number as its two parts.
%ignore tercet::map;
%ignore tercet::map_reduce_to_host;
%ignore tercet::scale;
%ignore tercet::multiply_add;
%ignore tercet::multiply_add_region;
%ignore tercet::fill_diagonal_2x2;

%immutable;
%nodefaultctor tercet::ErrorStatistics;
%include "tercet/elementwise.h"
%mutable;
%include "tercet/reduce.h"

%inline %{
namespace tercet::glue {

static void map_message(std::string_view expression, std::span<const std::int64_t> message,
                        const tercet::AnyBuffer& output, const tercet::Stream& stream) {
  map(expression, read_arguments(message), output, stream);
}

static void map_reduce_message(std::string_view expression, std::span<const std::int64_t> message,
                               tercet::HostOutput value, const tercet::Element& element, tercet::Reduction reduction,
                               const tercet::Stream& stream) {
  map_reduce_to_host(expression, read_arguments(message), value, element, reduction, stream);
}

static void scale_by(double re, double im, const tercet::AnyBuffer& x, const tercet::AnyBuffer& output,
                     const tercet::Stream& stream) {
  scale({re, im}, x, output, stream);
}

static void multiply_add_by(double a_re, double a_im, const tercet::AnyBuffer& x, double b_re, double b_im,
                            const tercet::AnyBuffer& y, const tercet::AnyBuffer& output, const tercet::Stream& stream) {
  multiply_add({a_re, a_im}, x, {b_re, b_im}, y, output, stream);
}

static void multiply_add_region_by(double a_re, double a_im, const tercet::AnyBuffer& x, double b_re, double b_im,
                                   const tercet::AnyBuffer& y, const tercet::Region& region,
                                   const tercet::Stream& stream) {
  multiply_add_region({a_re, a_im}, x, {b_re, b_im}, y, region, stream);
}

static void fill_diagonal_with(double re, double im, const tercet::AnyBuffer& output, const tercet::Stream& stream) {
  fill_diagonal_2x2({re, im}, output, stream);
}

}  // namespace tercet::glue
%}
