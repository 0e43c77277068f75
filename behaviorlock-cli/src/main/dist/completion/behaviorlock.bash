# shellcheck shell=bash
# Completion for bash and zsh. Source this file once behaviorlock is on the PATH.
eval "$(behaviorlock completion)"
