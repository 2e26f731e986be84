# cmake -DFUNCTION=... -DFOLDERS=... -DOUTPUT=... -P Embed.cmake
# Writes the source of a function of embedded.hpp, which gives each file within the FOLDERS.
set(entries "")
string(REPLACE "," ";" FOLDERS "${FOLDERS}")
foreach(folder IN LISTS FOLDERS)
  file(GLOB_RECURSE names RELATIVE ${folder} ${folder}/*)
  foreach(name IN LISTS names)
    file(SIZE ${folder}/${name} size)
    file(READ ${folder}/${name} digits HEX)
    string(REGEX REPLACE "(..)" "\\\\x\\1" escapes "${digits}")
    string(APPEND entries "      {\"${name}\", {\"${escapes}\", ${size}}},\n")
  endforeach()
endforeach()
file(WRITE ${OUTPUT} "#include <vector>

#include \"embedded.hpp\"

#pragma GCC diagnostic ignored \"-Woverlength-strings\"

std::span<const seamless::server::EmbeddedFile> seamless::server::${FUNCTION}() {
  static const std::vector<EmbeddedFile> files{
${entries}  };
  return files;
}
")
