extension Range<Int> {
  /// The first index for which `isPast` holds, given that it holds for all later ones; else the upper bound.
  @inlinable @inline(__always)
  package func partitionPoint(where isPast: (Int) -> Bool) -> Int {
    var low = lowerBound
    var high = upperBound
    while low < high {
      let middle = (low &+ high) &>> 1
      if isPast(middle) { high = middle } else { low = middle &+ 1 }
    }
    return low
  }
}
