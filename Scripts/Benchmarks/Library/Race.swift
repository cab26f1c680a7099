import Foundation

/// The best seconds of each, over about two seconds. Freeing the result is not timed.
func race(_ contenders: [() throws -> Any]) throws -> [Double] {
  func now() -> Double { Double(DispatchTime.now().uptimeNanoseconds) / 1e9 }
  var best = contenders.map { _ in Double.infinity }
  var rounds = 0
  let start = now()
  while rounds < 5 || now() - start < 2 {
    for (index, contender) in contenders.enumerated() {
      let before = now()
      let result = try contender()
      best[index] = min(best[index], now() - before)
      withExtendedLifetime(result) {}
    }
    rounds += 1
  }
  return best
}

/// Prints both times, and returns how many times as fast ours is.
@discardableResult
func report(_ title: String, ours: () throws -> Any, theirs: () throws -> Any) throws -> Double {
  let times = try withoutActuallyEscaping(ours) { ours in try withoutActuallyEscaping(theirs) { try race([ours, $0]) } }
  let ratio = times[1] / times[0]
  let figures = String(format: "%9.3f ms  JSONDecoder %9.3f ms  %5.2fx", times[0] * 1000, times[1] * 1000, ratio)
  print(title.padding(toLength: 44, withPad: " ", startingAt: 0) + figures)
  return ratio
}
