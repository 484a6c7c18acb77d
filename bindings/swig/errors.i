// Every call ends in one handler, `recover`. A call that runs out of device memory is made again after a collection.

%{
// For the conversion of an argument, which SWIG puts outside the handler.
#define TERCET_CONVERT(nothing, ...) \
  try {                              \
    __VA_ARGS__;                     \
  } catch (...) {                    \
    tercet::glue::recover(false);    \
    return nothing;                  \
  }
%}

%feature("except", canthrow=1) {
  for (bool first = true;; first = false) {
    try {
      $action
      break;
    } catch (...) {
      if (!tercet::glue::recover(first)) return $null;
    }
  }
}

// A pipeline ends at its first failure, so a second try would only report that it has ended.
%feature("except", canthrow=1) tercet::Pipeline::next { TERCET_CONVERT($null, $action); }
