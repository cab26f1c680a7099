import CodascopeBasics

/// The user's own clipboard tools and editor.
package enum Desktop {
  /// The clipboard tools that suit this desktop, best first.
  package static var clipboardCommands: [[String]] {
    guard Program.variable("SSH_CONNECTION") == nil else { return [] }
    #if canImport(Darwin)
      return [["pbcopy"]]
    #else
      let x11 =
        Program.variable("DISPLAY") == nil
        ? [] : [["xclip", "-selection", "clipboard"], ["xsel", "--clipboard", "--input"]]
      return (Program.variable("WAYLAND_DISPLAY") == nil ? [] : [["wl-copy"]]) + x11
        + (Program.variable("WSL_DISTRO_NAME") == nil ? [] : [["clip.exe"]])
    #endif
  }

  /// The command that opens a file at a line. The shell reads only the user's own `$EDITOR`; the path is
  /// an argument.
  package static func editorCommand(file: String, line: Int) -> [String]? {
    let path = file.hasPrefix("/") ? file : "./" + file
    // On Linux, xed is another program than Xcode's.
    let usual = ((BuildHost.isApple ? ["xed"] : []) + ["nano", "vi"]).first { Program.path(of: $0) != nil }
    guard let editor = Program.variable("VISUAL") ?? Program.variable("EDITOR") ?? usual else { return nil }
    let place: [String] =
      switch String(editor.split(separator: " ").first ?? "").lastPathPart {
      case "xed" where BuildHost.isApple: ["--line", "\(line)", path]
      case "code", "codium", "cursor": ["--goto", "\(path):\(line)"]
      case "subl", "zed", "hx": ["\(path):\(line)"]
      default: ["+\(line)", path]
      }
    return ["/bin/sh", "-c", editor + " \"$@\"", "sh"] + place
  }
}
