extension String {
  /// Without case or separators, so that `avatar_url` and `avatarURL` are the same.
  package var looseSpelling: String {
    String(
      decoding: utf8.lazy.filter { $0 != .underscore && $0 != .minus && $0 != .space }.map {
        $0.isLetter ? $0 | 0x20 : $0
      }, as: UTF8.self)
  }

  /// The number of insertions, deletions, substitutions and swaps between two texts; nil above `limit`.
  package func editDistance(to other: String, limit: Int) -> Int? {
    guard abs(utf8.count - other.utf8.count) <= limit, utf8.count < 200 else { return nil }
    let left = Array(utf8)
    let right = Array(other.utf8)
    var older = [Int]()
    var previous = Array(0...right.count)
    for (row, byte) in left.enumerated() {
      var current = [row + 1]
      for (column, otherByte) in right.enumerated() {
        var cost = Swift.min(
          previous[column + 1] + 1, current[column] + 1, previous[column] + (byte == otherByte ? 0 : 1))
        if row > 0, column > 0, byte == right[column - 1], left[row - 1] == otherByte {
          cost = Swift.min(cost, older[column - 1] + 1)
        }
        current.append(cost)
      }
      older = previous
      previous = current
    }
    return previous[right.count] <= limit ? previous[right.count] : nil
  }

  /// The candidate that this is most likely a slip for, if any is close or holds it.
  package func nearest(among candidates: [String]) -> String? {
    let own = looseSpelling
    let ranked = candidates.compactMap { candidate -> (name: String, distance: Int)? in
      let loose = candidate.looseSpelling
      let limit = Swift.max(1, own.utf8.count / 3)
      if let distance = own.editDistance(to: loose, limit: limit) { return (candidate, distance) }
      let holdsIt = own.utf8.count >= 3 && loose.indices.contains { loose[$0...].hasPrefix(own) }
      return holdsIt ? (candidate, limit + loose.utf8.count - own.utf8.count) : nil
    }
    return ranked.min { $0.distance < $1.distance }?.name
  }
}
