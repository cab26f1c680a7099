#if compiler(<6.2)
  #error("The codascope tool needs Swift 6.2 or later (Xcode 26). The DecodingDiagnostics library needs only 6.0.")
#endif

/// The system that this program was built for.
package enum BuildHost {
  package static let isApple: Bool = isDarwin

  #if arch(arm64)
    package static let architecture: String = "arm64"
  #else
    package static let architecture: String = "x86_64"
  #endif

  /// The major and minor version of the compiler that built this program, and so of the runtime it loads.
  package static var swiftVersion: [Int] {
    #if compiler(>=6.6)
      [6, 6]
    #elseif compiler(>=6.5)
      [6, 5]
    #elseif compiler(>=6.4)
      [6, 4]
    #elseif compiler(>=6.3)
      [6, 3]
    #else
      [6, 2]
    #endif
  }
}
