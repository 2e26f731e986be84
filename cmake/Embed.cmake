# cmake -DFOLDER=... -DOUTPUT=... -P Embed.cmake
# Writes the source of admin::asset(), which holds each text file in FOLDER.
file(GLOB names RELATIVE ${FOLDER} ${FOLDER}/*)
set(cases "")
foreach(name IN LISTS names)
  file(READ ${FOLDER}/${name} content)
  string(APPEND cases "  if (name == \"${name}\") return R\"embedded(${content})embedded\";\n")
endforeach()
file(WRITE ${OUTPUT} "#include \"admin/assets.hpp\"

std::optional<std::string_view> seamless::server::admin::asset(std::string_view name) {
${cases}  return std::nullopt;
}
")
