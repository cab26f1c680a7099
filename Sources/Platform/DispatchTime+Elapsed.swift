import Dispatch

extension DispatchTime {
  /// `ContinuousClock` needs macOS 13, and every target is built for the library's macOS 12.
  package var secondsElapsed: Double { Double(DispatchTime.now().uptimeNanoseconds - uptimeNanoseconds) / 1e9 }
}
