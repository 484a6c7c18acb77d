%ignore tercet::set_log_handler;
%include "tercet/diagnostics.h"

%inline %{
namespace tercet::glue {
void start_logging(const tercet::glue::ManagedObject& handler) {
  set_log_handler([handler](LogLevel level, const std::string& message) { runtime::log(handler, level, message); });
}
void stop_logging() { set_log_handler({}); }
}
%}
