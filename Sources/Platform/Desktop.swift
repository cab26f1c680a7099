import CodascopeBasics

/// The user's own clipboard tools and editor.
package enum Desktop {
  /// The clipboard tools that suit this desktop, best first.
  package static var clipboardCommands: [[String]] {
    guard Program.variable("SSH_CONNECTION") == nil else { return [] }
    if BuildHost.isApple { return [["pbcopy"]] }
    let tools: [(variable: String, command: [String])] = [
      ("WAYLAND_DISPLAY", ["wl-copy"]), ("DISPLAY", ["xclip", "-selection", "clipboard"]),
      ("DISPLAY", ["xsel", "--clipboard", "--input"]), ("WSL_DISTRO_NAME", ["clip.exe"]),
    ]
    return tools.filter { Program.variable($0.variable) != nil }.map(\.command)
  }

  /// The editor for a user who has named none. Every Mac has an `xed` in `PATH`, but it works only with Xcode
  /// selected, not with the Command Line Tools.
  package static func defaultEditor(developerFolder: String? = Toolchain.developerFolder()) -> String? {
    if let developerFolder, (try? FileStatus(developerFolder + "/usr/bin/xed")) != nil { return "xed" }
    return ["nano", "vi"].first { Program.path(of: $0) != nil }
  }

  /// The command that opens a file at a line. The shell reads only the user's own `$EDITOR`; the path is
  /// an argument.
  package static func editorCommand(file: String, line: Int) -> [String]? {
    let path = file.hasPrefix("/") ? file : "./" + file
    guard let editor = Program.variable("VISUAL") ?? Program.variable("EDITOR") ?? defaultEditor() else { return nil }
    let place: [String] =
      switch String(editor.split(separator: " ").first ?? "").lastPathPart {
      // On Linux, xed is another program than Xcode's.
      case "xed" where BuildHost.isApple: ["--line", "\(line)", path]
      case "code", "codium", "cursor": ["--goto", "\(path):\(line)"]
      case "subl", "zed", "hx": ["\(path):\(line)"]
      default: ["+\(line)", path]
      }
    return ["/bin/sh", "-c", editor + " \"$@\"", "sh"] + place
  }
}
