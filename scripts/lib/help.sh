#!/bin/sh
# help.sh SCRIPT [ARGUMENT...]: if an argument asks for help, prints the comment at the top of SCRIPT.
# Otherwise it fails.

script=$1
for argument; do
  case $argument in
    -h | --help) exec sed -n '2,/^$/s/^# \{0,1\}//p' "$script" ;;
  esac
done
exit 1
