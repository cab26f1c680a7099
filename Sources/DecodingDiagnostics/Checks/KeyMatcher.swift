import CodascopeBasics
import JSONDocument

/// Finds the unread key that is another spelling of a missing one.
struct KeyMatcher {
  private struct Pair: Hashable {
    let wanted: Name
    let present: Name
  }

  private let session: Session
  private let usage: NodeUsage
  private var relations: [Pair: LikelyCause] = [:]
  /// Bounds the comparing of names in objects with very many keys.
  private var comparisonsLeft: Int = 2_000_000

  init(session: Session, usage: NodeUsage) {
    self.session = session
    self.usage = usage
  }

  /// A difference of style wins over a typo.
  mutating func nearMiss(for name: Name, in object: Node) -> (member: Node, cause: LikelyCause)? {
    let document = session.document
    var typo: (member: Node, cause: LikelyCause)?
    for member in document.children(of: object) where usage[member].isEmpty && comparisonsLeft > 0 {
      let converted = session.memberNames[member.index]
      guard converted != .none, let range = document.plainKeyRange(of: member) else { continue }
      let pair = Pair(wanted: name, present: session.names.name(document.text[range]))
      switch relations[pair] ?? relate(pair, converted: converted) {
      case .unknown: continue
      case .misspelled(let fileKey): typo = typo ?? (member, .misspelled(fileKey: fileKey))
      case let cause: return (member, cause)
      }
    }
    return typo
  }

  private mutating func relate(_ pair: Pair, converted: Name) -> LikelyCause {
    let wanted = session.names.string(pair.wanted)
    let fileKey = session.names.string(pair.present)
    let converted = session.names.string(converted)
    var cause = LikelyCause.unknown
    if wanted == fileKey {
      cause = .convertedAway(converted: converted)
    } else if wanted.looseSpelling == fileKey.looseSpelling {
      cause = fileKey == converted ? .keyStyle(fileKey: fileKey) : .acronym(fileKey: fileKey, converted: converted)
    } else if Typos.isTypo(wanted, of: fileKey) {
      cause = .misspelled(fileKey: fileKey)
    }
    comparisonsLeft -= 1
    relations[pair] = cause
    return cause
  }
}
