# expect STATUS TEXT COMMAND...
expect() {
  local status=0 output
  output=$("${@:3}" 2>&1) || status=$?
  [[ $status == "$1" && $output == *"$2"* ]] && return
  printf '%s\nended with %s, not with %s and "%s":\n%s\n' "${*:3}" "$status" "$1" "$2" "$output"
  exit 1
}
