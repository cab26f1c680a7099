import CodascopeBasics
import Platform

/// What a file's text means in one build, parsed no sooner and no further than it is needed.
final class FileSyntax: Sendable {
  /// Nil if only the parser can tell.
  let scanned: DeclaredNames?
  let tree: Lazy<OutlineTree>
  let imports: Lazy<Imports>

  init(of text: [UInt8], digest: Digest, scanned: DeclaredNames?, for settings: BuildSettings, cache: OutlineCache?) {
    self.scanned = scanned
    tree = Lazy {
      let outline = cache?.outline(of: text, digest: digest, for: settings)
      return OutlineTree(outline ?? OutlineBuilder.outline(of: text, for: settings))
    }
    imports = Lazy { [tree] in
      guard let scanned else { return tree.value.outline.imports }
      guard let preamble = scanned.preamble else { return scanned.imports }
      return OutlineBuilder.outline(of: preamble, for: settings).imports
    }
  }
}
