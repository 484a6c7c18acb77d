%{
#include "glue/blas.h"
%}

%ignore tercet::Transpose;
%ignore tercet::Triangle;
%ignore tercet::Side;
%ignore tercet::Diagonal;
%ignore tercet::VectorOptions;
%ignore tercet::MatrixOptions;

%words_argument(const tercet::VectorOptions&, tercet::VectorOptions,
                $1 = &(local = tercet::glue::unpack_vector_options(words)))
%words_argument(const tercet::MatrixOptions&, tercet::MatrixOptions,
                $1 = &(local = tercet::glue::unpack_matrix_options(words)))

%feature("novaluewrapper") std::complex<double>;
#ifdef SWIGCSHARP
%number(tercet::BlasScalar, tercet::BlasScalar, global::System.Numerics.Complex, unused, $input, $1)
#else
%words_argument(tercet::BlasScalar, tercet::BlasScalar, $1 = local = tercet::glue::unpack_scalar(words))
%words_result(tercet::BlasScalar, tercet::glue::pack_scalar($1))
#endif

%include "tercet/blas.h"
