#include <seamless/server/server.hpp>

int main(int argc, char** argv) { return seamless::server::run(argc, argv); }
