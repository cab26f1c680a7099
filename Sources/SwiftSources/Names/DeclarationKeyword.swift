/// The words by which `NameScanner` finds declarations.
enum DeclarationKeyword: String, CaseIterable {
  case `struct`, `class`, `enum`, `protocol`, actor, `associatedtype`, `typealias`, `extension`
  case `func`, `var`, `let`, `operator`, `precedencegroup`, `import`
  case `private`, `fileprivate`, _exported, `where`, `if`, endif

  /// No two keywords have the same length and first and last letters, so most words need no comparison.
  private static let bySlot: [DeclarationKeyword?] = allCases.reduce(into: Array(repeating: nil, count: slotCount)) {
    table, keyword in
    let bytes = Array(keyword.rawValue.utf8)
    table[slot(of: bytes[...])] = keyword
  }
  private static let slotCount: Int = 1 << 14

  init?(_ word: ArraySlice<UInt8>) {
    guard let candidate = Self.bySlot[Self.slot(of: word)], word.elementsEqual(candidate.rawValue.utf8) else {
      return nil
    }
    self = candidate
  }

  private static func slot(of word: ArraySlice<UInt8>) -> Int {
    let first = Int(word[word.startIndex] & 31)
    let last = Int(word[word.endIndex - 1] & 31)
    return (word.count & 15) << 10 | first << 5 | last
  }
}
