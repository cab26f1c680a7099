/// Frameworks that cannot run here, each with as much of its behaviour as a decode can meet. Whatever else a model
/// asks of one does not build, and so becomes a stub.
enum StandInModules {
  /// By module, with the imports that bring it.
  private static let modules: [String: (imports: Set<String>, text: String)] = [
    "CoreData": (["CoreData"], CoreDataStandIn.text),
    "UIKit": (["UIKit", "SwiftUI"], ColorStandIns.text),
    "RealmSwift": (["RealmSwift", "Realm"], RealmStandIn.text),
    "FirebaseFirestore": (["FirebaseFirestore", "FirebaseFirestoreSwift", "Firebase"], FirestoreStandIn.text),
  ]

  /// The imports whose real modules are never used. SwiftData needs no declarations, only its macros left out.
  static let names: Set<String> = Set(modules.values.flatMap(\.imports) + ["SwiftData"]).subtracting([
    "UIKit", "SwiftUI",
  ])

  static func files(forImports imports: Set<String>) -> [SourceFile] {
    let wanted = modules.filter { !$0.value.imports.isDisjoint(with: imports) }.mapValues(\.text)
    return ([(InertReplacements.module, InertReplacements.text)] + wanted.sorted(by: <).map { ($0, $1) }).map {
      SourceFile(path: "\($0) (stand-in).swift", module: $0, role: .builtIn, text: Array($1.utf8))
    }
  }

  static func isVisible(_ module: String, to file: SourceFile) -> Bool {
    guard let imports = modules[module]?.imports else { return true }
    // Core Data's names cannot be mistaken, and often come through another import.
    return module == "CoreData" || file.role == .replacement || !imports.isDisjoint(with: file.imports.modules)
  }

  /// What Core Data supplies for a member that is `@NSManaged`.
  static func implementation(ofManaged item: Item) -> String {
    guard item.kind == .property else { return " {}" }
    return " { get { managedValue(\"\(item.name)\") } set { setManagedValue(newValue, forKey: \"\(item.name)\") } }"
  }
}
