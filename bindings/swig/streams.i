// As an argument, a stream is the public class, and null stands for the default stream.
%optional_argument(const tercet::Stream&, DeviceStream, StreamRef)
%typemap(in) const tercet::Stream& (tercet::Stream unnamed) {
  $1 = $input ? const_cast<$1_ltype>(%argument_address(tercet::Stream)) : &unnamed;
}
%public_argument(const tercet::Event&, DeviceEvent, DeviceEvent, EventRef)

%ignore tercet::Stream::Stream;
%ignore tercet::Event::on_complete;
%ignore tercet::Event::completion;
%extend tercet::Event {
  void complete_later(const tercet::glue::ManagedObject& waiter) const {
    $self->on_complete([waiter](const std::exception_ptr& fault) {
      const auto failure = fault ? std::optional(tercet::glue::describe(fault)) : std::nullopt;
      tercet::glue::runtime::complete(waiter, failure ? &*failure : nullptr);
    });
  }
}

%include "tercet/stream.h"
%include "tercet/recording.h"
