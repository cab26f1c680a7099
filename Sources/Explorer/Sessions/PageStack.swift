import Captures
import Workspace

/// The page of the open file, and above it those of the documents that were made from it.
final class PageStack {
  /// Set if the file is a HAR file. Its model is then for the bodies, not for the file itself.
  var archive: HTTPArchive?
  private var pages: [Page]
  /// The choices with which each kind of derived page was last left.
  private var derivedChoices: [String: ChoiceHistory] = [:]

  init(_ filePage: Page) { pages = [filePage] }

  var top: Page { pages[pages.count - 1] }
  var filePage: Page { pages[0] }
  var showsDerivedPage: Bool { pages.count > 1 }

  /// Whether the top page is a response of a HAR file.
  var showsBody: Bool { pages.count == 2 && archive != nil && top.choices.requestPattern != nil }

  /// Nil until a page on that topic has been closed.
  func lastHistory(ofTopic topic: String) -> ChoiceHistory? { derivedChoices[topic] }

  func push(_ page: Page) { pages.append(page) }

  func pop() {
    if case .derived(let topic) = top.origin { derivedChoices[topic] = top.history }
    pages.removeLast()
  }

  func popToFile() {
    while showsDerivedPage { pop() }
  }

  func replaceFile(with page: Page) {
    popToFile()
    archive = nil
    pages = [page]
  }
}
