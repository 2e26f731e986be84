// An outcome as text, JSON and HTML.
#pragma once

#include <string>
#include <vector>

#include "report/outcome.hpp"

namespace seamless::loadtest {

struct SummaryLine {
  std::string label;
  std::string text;
};

/// Such as "200 wander bots on 127.0.0.1:7777".
std::string title_of(const Plan& plan);
std::vector<SummaryLine> summary_of(const Outcome& outcome);
/// The title and the summary, for a terminal.
std::string to_text(const Outcome& outcome);
std::string progress_line(const Plan& plan, const Moment& moment);
/// One sentence on why no bot got in, with the remedy.
std::string why_nobody_joined(const Outcome& outcome);

/// `failures` are the reasons for a status of 1.
std::string to_json(const Outcome& outcome, const std::vector<std::string>& failures);
/// One page that loads nothing and runs no script.
std::string to_html(const Outcome& outcome, const std::vector<std::string>& failures);

}  // namespace seamless::loadtest
