%ignore tercet::ImageKernel::launch_with;

%include "tercet/image_kernel.h"

// As in glue/launch.h.
%extend tercet::ImageKernel {
  void launch_message(const tercet::Stream& stream, std::span<const std::int64_t> message) const {
    tercet::glue::launch_image_kernel(*$self, stream, message);
  }
}
