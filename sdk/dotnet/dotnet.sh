# shellcheck shell=bash
# Puts .NET on the PATH. Its SDK 8 has .NET Standard 2.1 within it, so no NuGet feed is needed.

PATH=$PATH:$PWD/build-tools/dotnet/lib/dotnet
conda_program dotnet 8.0
DOTNET_ROOT=$(dirname "$(realpath "$(command -v dotnet)")")
export DOTNET_ROOT DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1
export DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=1 DOTNET_GENERATE_ASPNET_CERTIFICATE=0
export DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1
# So that nothing of a build stays running after it.
export MSBUILDDISABLENODEREUSE=1 UseSharedCompilation=false
# Each run is too short to gain from profiling its own code.
export DOTNET_TieredPGO=0
