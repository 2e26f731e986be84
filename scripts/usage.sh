# shellcheck shell=bash
# For a script that takes no options: answers any option with the comment at the script's top.

if [[ ${1-} == -* ]]; then
  sed -n '2,/^[^#]/s/^# //p' "${BASH_SOURCE[1]}"
  [[ $1 == -h || $1 == --help ]] && exit 0 || exit 2
fi
