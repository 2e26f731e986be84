seamless_library(protocol PUBLIC seamless::sim PRIVATE flatbuffers::flatbuffers PkgConfig::sodium)
seamless_schemas(seamless_protocol)
