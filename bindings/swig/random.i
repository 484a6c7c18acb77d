// A key crosses as its three fields.
%ignore tercet::RandomKey;
%words_argument(const tercet::RandomKey&, tercet::RandomKey,
                local.seed = words[0]; local.counter = words[1]; local.offset = words[2]; $1 = &local)

%include "tercet/random.h"
