/// Managed objects that only hold what is assigned to them. Core Data validates on saving, not on assigning, so that
/// has no part in a decode. The defaults are in the data model, so reading a value that was never set is undecided.
enum CoreDataStandIn {
  static let text: String = """
    import Foundation

    enum NSManagedObjectContextConcurrencyType { case privateQueueConcurrencyType, mainQueueConcurrencyType }
    class NSManagedObjectContext: NSObject, @unchecked Sendable {
      enum ConcurrencyType { case mainQueue, privateQueue }
      var parent: NSManagedObjectContext?
      var automaticallyMergesChangesFromParent = false
      init(concurrencyType: NSManagedObjectContextConcurrencyType) {}
      init(_ type: ConcurrencyType) {}
      func insert(_ object: NSManagedObject) { object.managedObjectContext = self }
      func performAndWait<Value>(_ work: () throws -> Value) rethrows -> Value { try work() }
    }
    class NSPersistentStoreDescription: NSObject { var url: URL? }
    class NSPersistentContainer: NSObject, @unchecked Sendable {
      let viewContext = NSManagedObjectContext(.mainQueue)
      var persistentStoreDescriptions = [NSPersistentStoreDescription()]
      init(name: String) {}
      func newBackgroundContext() -> NSManagedObjectContext { NSManagedObjectContext(.privateQueue) }
      func loadPersistentStores(completionHandler: (NSPersistentStoreDescription, (any Error)?) -> Void) {
        completionHandler(persistentStoreDescriptions[0], nil)
      }
    }
    class NSEntityDescription: NSObject {
      var name: String?
      class func entity(forEntityName name: String, in context: NSManagedObjectContext) -> NSEntityDescription? {
        let entity = NSEntityDescription()
        entity.name = name
        return entity
      }
    }
    class NSManagedObject: NSObject {
      var managedObjectContext: NSManagedObjectContext?
      private var managedValues: [String: Any?] = [:]
      init(entity: NSEntityDescription, insertInto context: NSManagedObjectContext?) { managedObjectContext = context }
      convenience init(context: NSManagedObjectContext) { self.init(entity: NSEntityDescription(), insertInto: context) }
      class func entity() -> NSEntityDescription { NSEntityDescription() }
      func setManagedValue(_ value: Any?, forKey key: String) { managedValues[key] = .some(value) }
      func managedValue<Value>(_ key: String) -> Value {
        guard let stored = managedValues[key], let value = stored as? Value else { codascopeStop(\(StubWriter.coreData)) }
        return value
      }
    }
    """
}
