/// The system that this program was built for.
package enum BuildHost {
  #if canImport(Darwin)
    package static let isApple: Bool = true
  #else
    package static let isApple: Bool = false
  #endif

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
    #elseif compiler(>=6.2)
      [6, 2]
    #elseif compiler(>=6.1)
      [6, 1]
    #else
      [6, 0]
    #endif
  }
}
