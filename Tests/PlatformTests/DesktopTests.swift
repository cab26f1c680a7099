import Platform
import Support
import Testing

struct DesktopTests {
  @Test func xedIsTheEditorOnlyWithXcodeSelected() throws {
    let project = try Project(["Xcode/usr/bin/xed": "", "CommandLineTools/usr/bin/swiftc": ""])
    #expect(Desktop.defaultEditor(developerFolder: project.folder + "/Xcode") == "xed")
    #expect(Desktop.defaultEditor(developerFolder: project.folder + "/CommandLineTools") != "xed")
  }
}
