# shellcheck shell=bash
# Finds or installs the .NET SDK.

has_dotnet_sdk() { have dotnet && [[ $'\n'$(dotnet --list-sdks) == *$'\n'10.* ]]; }

setup_dotnet() {
  if ! has_dotnet_sdk; then
    conda_install dotnet dotnet-sdk=10.0
    export DOTNET_ROOT=$deps/dotnet/lib/dotnet
    PATH=$DOTNET_ROOT:$PATH
  fi
  export DOTNET_NOLOGO=1 DOTNET_CLI_TELEMETRY_OPTOUT=1
  # No build server outlives the command.
  export MSBUILDDISABLENODEREUSE=1 DOTNET_CLI_USE_MSBUILD_SERVER=0 UseSharedCompilation=false
}
