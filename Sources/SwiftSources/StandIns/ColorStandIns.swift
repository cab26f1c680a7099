import Platform

/// Colours that can be made and compared, which is all that a model does with one. No way to make one here can fail.
enum ColorStandIns {
  private static let names: [String] = [
    "black", "white", "gray", "red", "green", "blue", "cyan", "yellow", "orange", "purple", "brown", "clear",
  ]

  /// A Mac has the real `Color`.
  static let text: String = "import Foundation\n" + uiColor + (BuildHost.isApple ? "" : color)

  private static let uiColor: String = """
    class UIColor: NSObject, @unchecked Sendable {
      private let recipe: String
      private init(recipe: String) { self.recipe = recipe }
      init(red: CGFloat, green: CGFloat, blue: CGFloat, alpha: CGFloat) { recipe = "\\([red, green, blue, alpha])" }
      init(white: CGFloat, alpha: CGFloat) { recipe = "\\([white, alpha])" }
      override func isEqual(_ other: Any?) -> Bool { (other as? UIColor)?.recipe == recipe }
      override var hash: Int { recipe.hashValue }
      func withAlphaComponent(_ alpha: CGFloat) -> UIColor { UIColor(recipe: "\\(recipe) \\(alpha)") }
      \(names.map { "static let \($0) = UIColor(recipe: \"\($0)\")" }.joined(separator: "\n"))
    }

    """

  private static let color: String = """
    struct Color: Hashable, Sendable {
      enum RGBColorSpace { case sRGB, sRGBLinear, displayP3 }
      private let recipe: String
      private init(recipe: String) { self.recipe = recipe }
      init(_ space: RGBColorSpace = .sRGB, red: Double, green: Double, blue: Double, opacity: Double = 1) {
        recipe = "\\(space) \\([red, green, blue, opacity])"
      }
      init(_ space: RGBColorSpace = .sRGB, white: Double, opacity: Double = 1) { recipe = "\\(space) \\([white, opacity])" }
      init(_ name: String, bundle: Bundle? = nil) { recipe = "asset " + name }
      init(uiColor: UIColor) { recipe = "\\(uiColor.hash)" }
      func opacity(_ opacity: Double) -> Color { Color(recipe: "\\(recipe) \\(opacity)") }
      \((names + ["pink", "primary", "secondary"]).map { "static let \($0) = Color(recipe: \"\($0)\")" }.joined(separator: "\n"))
    }

    """
}
