%{
#include "glue/lists.h"
%}

%enumeration(tercet::PadMode, PadMode)
%ignore tercet::Padding;
%words_argument(const std::vector<int>&, std::vector<int>, local.assign(words.begin(), words.end()); $1 = &local)
%words_argument(const std::vector<tercet::Padding>&, std::vector<tercet::Padding>,
                $1 = &(local = tercet::glue::paddings_in(words)))
%words_argument(const std::vector<tercet::Buffer<std::int32_t>>&, std::vector<tercet::Buffer<std::int32_t>>,
                $1 = &(local = tercet::glue::buffers_at<tercet::Buffer<std::int32_t>>(words)))

%include "tercet/layout.h"
