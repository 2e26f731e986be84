// What the server and its importing process say to each other, in CBOR. Both are the same build.
#pragma once

#include <string>
#include <string_view>

#include "uploads/import.hpp"

namespace seamless::server::uploads {

/// Files in memory, which the process has from its start. Its standard output is not one of them,
/// since a studio's own `main` may print there.
constexpr int job_descriptor = 0;
constexpr int answer_descriptor = 3;

std::string encode_job(const Job& job);
Job decode_job(std::string_view bytes);

std::string encode_answer(const Imported& imported);
std::string encode_refusal(const std::string& why);
/// Throws a refusal as sim::LevelError. The level is checked as a client checks a download.
Imported decode_answer(std::string_view bytes);

}  // namespace seamless::server::uploads
