#include "sandbox/pattern.hpp"

#include <algorithm>
#include <utility>

#include "sandbox/sandbox.hpp"

namespace seamless::lua {
namespace {

constexpr std::size_t max_captures = 32;
constexpr int max_pattern_depth = 200;

bool is_within(unsigned char letter, unsigned char first, unsigned char last) {
  return letter >= first && letter <= last;
}

/// For what follows a `%`. The classes are those of ASCII, in any locale.
bool fits_class(unsigned char letter, unsigned char name) {
  const bool is_letter = is_within(letter | 0x20U, 'a', 'z');
  const bool is_digit = is_within(letter, '0', '9');
  const bool is_visible = is_within(letter, '!', '~');
  const auto verdict = [&](bool is_in) { return is_in != is_within(name, 'A', 'Z'); };
  switch (is_within(name, 'A', 'Z') ? name | 0x20U : name) {
    case 'a':
      return verdict(is_letter);
    case 'c':
      return verdict(letter < ' ' || letter == 0x7F);
    case 'd':
      return verdict(is_digit);
    case 'g':
      return verdict(is_visible);
    case 'l':
      return verdict(is_within(letter, 'a', 'z'));
    case 'p':
      return verdict(is_visible && !is_letter && !is_digit);
    case 's':
      return verdict(letter == ' ' || is_within(letter, '\t', '\r'));
    case 'u':
      return verdict(is_within(letter, 'A', 'Z'));
    case 'w':
      return verdict(is_letter || is_digit);
    case 'x':
      return verdict(is_digit || is_within(letter | 0x20U, 'a', 'f'));
    case 'z':
      return verdict(letter == 0);
    default:
      return letter == name;
  }
}

/// `set` has its brackets.
bool fits_set(char letter, std::string_view set) {
  const bool is_negated = set[1] == '^';
  const std::size_t end = set.size() - 1;
  for (std::size_t at = is_negated ? 2 : 1; at < end; ++at) {
    bool is_in = set[at] == letter;
    if (set[at] == '%') {
      is_in = fits_class(letter, set[++at]);
    } else if (at + 2 < end && set[at + 1] == '-') {
      is_in = is_within(letter, set[at], set[at + 2]);
      at += 2;
    }
    if (is_in) return !is_negated;
  }
  return is_negated;
}

}  // namespace

std::optional<std::size_t> PatternMatcher::match_at(std::size_t start) {
  captures_.clear();
  const End end = match(start, 0);
  if (end) whole_ = text_.substr(start, *end - start);
  return end;
}

void PatternMatcher::step(std::size_t count) {
  constexpr std::size_t steps_per_charge = 256;
  if ((steps_ += count) >= steps_per_charge) settle();
}

void PatternMatcher::settle() { charge(lua_, std::exchange(steps_, 0) / 2 + 4); }

PatternMatcher::End PatternMatcher::match(std::size_t at, std::size_t item) {
  if (++depth_ > max_pattern_depth) raise_error(lua_, "the pattern is too complex");
  const End end = match_items(at, item);
  --depth_;
  return end;
}

PatternMatcher::End PatternMatcher::match_items(std::size_t at, std::size_t item) {
  for (step(); item < pattern_.size(); step()) {
    const std::string_view rest = pattern_.substr(item);
    if (rest[0] == '(') return open_capture(at, item + 1);
    if (rest[0] == ')') return close_capture(at, item + 1);
    if (rest == "$") return at == text_.size() ? End(at) : std::nullopt;
    if (rest[0] == '%' && rest.size() > 1 &&
        (rest[1] == 'b' || rest[1] == 'f' || is_within(rest[1], '0', '9'))) {
      const End end = match_special(at, item);
      if (!end) return end;
      at = *end;
      continue;
    }
    const std::string_view single = single_at(item);
    item += single.size();
    const char repeat = item < pattern_.size() ? pattern_[item] : '\0';
    const bool may_skip = repeat == '?' || repeat == '*' || repeat == '-';
    if (!fits(at, single)) {
      if (!may_skip) return std::nullopt;
      ++item;
    } else if (may_skip || repeat == '+') {
      return match_repeated(at, single, repeat, item + 1);
    } else {
      ++at;
    }
  }
  return at;
}

/// The character at `at` fits.
PatternMatcher::End PatternMatcher::match_repeated(std::size_t at, std::string_view single,
                                                   char repeat, std::size_t next) {
  if (repeat == '-') {
    End end = match(at, next);
    while (!end && fits(at, single)) end = match(++at, next);
    return end;
  }
  const std::size_t least = repeat == '+' ? 1 : 0;
  std::size_t count = 1;
  while (repeat != '?' && fits(at + count, single)) ++count;
  End end = match(at + count, next);
  while (!end && count > least) end = match(at + --count, next);
  return end;
}

PatternMatcher::End PatternMatcher::open_capture(std::size_t at, std::size_t item) {
  if (captures_.size() == max_captures) raise_error(lua_, "the pattern has too many captures");
  const bool is_position = pattern_.substr(item).starts_with(')');
  captures_.push_back({at, is_position ? End(at) : std::nullopt, is_position});
  const End end = match(at, is_position ? item + 1 : item);
  if (!end) captures_.pop_back();
  return end;
}

PatternMatcher::End PatternMatcher::close_capture(std::size_t at, std::size_t item) {
  std::size_t count = captures_.size();
  while (count > 0 && captures_[count - 1].end) --count;
  if (count == 0) raise_error(lua_, "the pattern has a ')' with no '('");
  captures_[count - 1].end = at;
  const End end = match(at, item);
  if (!end) captures_[count - 1].end.reset();
  return end;
}

PatternMatcher::End PatternMatcher::match_special(std::size_t at, std::size_t& item) {
  const char kind = pattern_[item + 1];
  item += 2;
  if (kind == 'b') {
    if (item + 2 > pattern_.size()) raise_error(lua_, "the pattern needs two characters after %b");
    item += 2;
    return match_balanced(at, pattern_[item - 2], pattern_[item - 1]);
  }
  if (kind == 'f') {
    if (!pattern_.substr(item).starts_with('['))
      raise_error(lua_, "the pattern needs '[' after %f");
    const std::string_view set = single_at(item);
    item += set.size();
    step(set.size());
    const bool is_frontier = !fits_set(at > 0 ? text_[at - 1] : '\0', set) &&
                             fits_set(at < text_.size() ? text_[at] : '\0', set);
    return is_frontier ? End(at) : std::nullopt;
  }
  const auto index = static_cast<std::size_t>(kind - '1');
  if (index >= captures_.size() || !captures_[index].end) {
    raise_error(lua_, "the pattern refers to a capture that it has not closed");
  }
  const Capture& capture = captures_[index];
  const std::string_view again = text_.substr(capture.start, *capture.end - capture.start);
  step(again.size() / bytes_per_instruction);
  const bool repeats = !capture.is_position && text_.substr(at).starts_with(again);
  return repeats ? End(at + again.size()) : std::nullopt;
}

PatternMatcher::End PatternMatcher::match_balanced(std::size_t at, char open, char close) {
  if (!text_.substr(at).starts_with(open)) return std::nullopt;
  for (std::size_t unclosed = 1; ++at < text_.size(); step()) {
    if (text_[at] == close) {
      if (--unclosed == 0) return at + 1;
    } else if (text_[at] == open) {
      ++unclosed;
    }
  }
  return std::nullopt;
}

std::string_view PatternMatcher::single_at(std::size_t item) const {
  const std::string_view rest = pattern_.substr(item);
  if (rest == "%") raise_error(lua_, "the pattern ends with '%'");
  if (rest[0] != '[') return rest.substr(0, rest[0] == '%' ? 2 : 1);
  // The first character of a set never ends it.
  std::size_t end = rest.starts_with("[^") ? 2 : 1;
  do {
    end += end < rest.size() && rest[end] == '%' ? 2 : 1;
    if (end >= rest.size()) raise_error(lua_, "the pattern has a '[' with no ']'");
  } while (rest[end] != ']');
  return rest.substr(0, end + 1);
}

bool PatternMatcher::fits(std::size_t at, std::string_view single) {
  step(single.size());
  if (at >= text_.size()) return false;
  if (single[0] == '%') return fits_class(text_[at], single[1]);
  if (single[0] == '[') return fits_set(text_[at], single);
  return single[0] == '.' || single[0] == text_[at];
}

void PatternMatcher::push_capture(std::size_t index) const {
  if (index == 0 && captures_.empty()) return push_text(lua_, whole_);
  if (index >= captures_.size()) raise_error(lua_, "the pattern has no capture of that number");
  const Capture& capture = captures_[index];
  if (!capture.end) raise_error(lua_, "the pattern has a '(' with no ')'");
  if (capture.is_position)
    return lua_pushinteger(lua_, static_cast<lua_Integer>(capture.start) + 1);
  push_text(lua_, text_.substr(capture.start, *capture.end - capture.start));
}

int PatternMatcher::push_captures() const {
  const int count = std::max(static_cast<int>(captures_.size()), 1);
  luaL_checkstack(lua_, count + 2, "too many captures");
  for (int index = 0; index < count; ++index) push_capture(index);
  return count;
}

}  // namespace seamless::lua
