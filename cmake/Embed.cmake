# cmake -DFUNCTION=... -DFOLDERS=... -DOUTPUT=... -P Embed.cmake
# Writes the source of a function of embedded.hpp, which gives each text file within the FOLDERS.
set(entries "")
string(REPLACE "," ";" FOLDERS "${FOLDERS}")
foreach(folder IN LISTS FOLDERS)
  file(GLOB_RECURSE names RELATIVE ${folder} ${folder}/*)
  foreach(name IN LISTS names)
    file(READ ${folder}/${name} content)
    string(APPEND entries "      {\"${name}\", R\"embedded(${content})embedded\"},\n")
  endforeach()
endforeach()
file(WRITE ${OUTPUT} "#include \"embedded.hpp\"

static constexpr seamless::server::EmbeddedFile ${FUNCTION}_table[] = {
${entries}};

std::span<const seamless::server::EmbeddedFile> seamless::server::${FUNCTION}() {
  return ${FUNCTION}_table;
}
")
