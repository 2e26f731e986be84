# shellcheck shell=bash
# What a built library offers to a game and takes from its system. For scripts/check-sdk.

# Each of these reads one kind of file, and sets `exports`, `imports` and `libraries` to lines.
read_elf() {
  local symbols
  symbols=$(readelf --wide --dyn-syms "$1" | awk '$5 ~ /GLOBAL|WEAK|UNIQUE/')
  exports=$(awk '$7 != "UND" { sub(/@.*/, "", $8); print $8 }' <<<"$symbols")
  imports=$(awk '$7 == "UND" { print $8 }' <<<"$symbols")
  libraries=$(readelf --dynamic "$1" | sed -nE 's/.*NEEDED.*\[(.*)\]/\1/p')
}

read_dll() {
  local tables
  tables=$(x86_64-w64-mingw32-objdump --private-headers "$1")
  exports=$(sed -nE '/Name Pointer\] Table/,/^$/s/^\s*\[ *[0-9]+\] //p' <<<"$tables")
  imports=$(sed -nE '/DLL Name/,/^$/s/^\s*[0-9a-f]+\s+[0-9]+\s+//p' <<<"$tables")
  libraries=$(sed -n 's/^\s*DLL Name: //p' <<<"$tables")
}

# read_dylib FILE PROCESSOR
read_dylib() {
  local dump=(llvm-objdump-14 --macho "--arch=$2" "$1")
  # The linker adds two names for the file's own header.
  exports=$("${dump[@]}" --exports-trie |
    awk '/^0x/ && $2 !~ /^(___dso_handle|__mh_dylib_header)$/ { print substr($2, 2) }')
  imports=$(llvm-nm-14 "--arch=$2" --undefined-only "$1" | cut -c2-)
  libraries=$("${dump[@]}" --dylibs-used | awk '/^\t/ && !/libseamless/ { print $1 }')
}

# judge_linkage WHAT SYSTEM_LIBRARIES_PATTERN
judge_linkage() {
  local header=client/include/seamless/client/seamless.h
  diff <(grep -oP '^\w.*?\b\Kseamless_\w+(?=\()' "$header" | sort) <(sort <<<"$exports") ||
    fail "$1 does not export just the C API"
  ! grep -vxE "$2" <<<"$libraries" || fail "$1 needs those libraries, which its system may lack"
  grep -qw malloc <<<"$imports" || fail "found no malloc among the imports of $1: mend this check"
  ! grep -E 'sinf|cosf' <<<"$imports" || fail "$1 turns bodies with its system's trigonometry"
}

check_linkage() {
  local folder=build/sdk/$1/lib exports imports libraries processor newest
  case $1 in
    windows-*)
      read_dll "$folder/seamless.dll"
      judge_linkage "$1" '(ADVAPI32|KERNEL32|msvcrt|WINHTTP|WS2_32)\.dll'
      ;;
    linux-*)
      read_elf "$folder/libseamless.so"
      judge_linkage "$1" '(lib(c|dl|m|pthread)|ld-linux-.*)\.so\.[0-9]'
      newest=$(grep -oP 'GLIBC_2\.\K\d+' <<<"$imports" | sort -n | tail -1)
      ((newest <= 28)) || fail "$1 needs glibc 2.$newest"
      ;;
    macos)
      for processor in arm64 x86_64; do
        read_dylib "$folder/libseamless.dylib" "$processor"
        judge_linkage "$1 on $processor" '/usr/lib/libSystem\.B\.dylib'
      done
      ;;
  esac
}
