import unittest

from harness import bundle
from looking import LookingCase


class Describe(LookingCase):
    def test_a_class_shows_its_own_members(self):
        found = self.call("class.describe", "Untouched")
        self.assertEqual((found["name"], found["superclass"]), ("Untouched", "NSObject"))
        self.assertTrue(found["image"].endswith("specimens.so"))
        self.assertEqual(found["instance_size"], 24)
        self.assertEqual(found["ivars"], [
            {"name": "_weight", "type": "d", "offset": 8, "size": 8},
            {"name": "_label", "type": '@"NSString"', "offset": 16, "size": 8}])
        self.assertEqual(found["properties"],
                         [{"name": "label", "attributes": 'T@"NSString",C,N,V_label'}])
        self.assertEqual([each["name"] for each in found["class_properties"]], ["population"])
        self.assertEqual(found["protocols"], ["Shy"])
        self.assertEqual([each["selector"] for each in found["class_methods"]],
                         ["initialize", "population", "resolveInstanceMethod:"])

    def test_a_method_names_the_category_that_supplies_it(self):
        self.call("bundle.load", bundle("patch"))
        self.assertEqual(self.call("class.describe", "Leaf")["methods"], [
            {"selector": "ping", "types": "q16@0:8", "category": "Patch"},
            {"selector": "pong", "types": "q16@0:8", "category": None}])

    def test_every_class_can_be_described(self):
        for name in self.call("class.list"):
            self.assertEqual(self.call("class.describe", name)["name"], name)

    def test_a_tree_has_the_ancestors_of_what_matches(self):
        self.assertEqual(self.call("class.tree", "Speci*"),
                         {"Ancestor": "NSObject", "NSObject": None, "Specimen": "Ancestor"})
        self.assertEqual(self.call("class.tree", "Nothing"), {})

    def test_looking_runs_none_of_a_class_s_code(self):
        for method in ["class.describe", "class.tree", "cache.stats", "cache.dump", "cache.hottest",
                       "cache.flush", "cache.seal", "heap.stats", "heap.instances", "trace.start"]:
            self.call(method, "Untouched")
        self.call("object.inspect", {"$class": "Untouched"})
        self.assertFalse(self.call("class.describe", "Untouched")["initialized"])
        self.assertEqual(self.client.send("Witness", "codeRuns"), 0)

        untouched = self.client.new("Untouched")
        self.assertTrue(self.call("class.describe", "Untouched")["initialized"])
        runs = self.client.send("Witness", "codeRuns")
        self.call("object.inspect", untouched)
        self.call("heap.instances", "Untouched")
        self.assertEqual(self.client.send("Witness", "codeRuns"), runs)

    def test_classes_can_be_listed_while_others_are_disposed_of(self):
        names = {*self.call("class.list"), "Passing"}

        def look():
            for _ in range(200):
                self.assertLessEqual(set(self.call("class.tree")), names)
                self.assertLessEqual(set(self.call("heap.stats", "*")), names)
                self.assertLessEqual(set(self.call("cache.stats", "[!+]*")["classes"]), names)

        replies = self.under_traffic(("send", "Busy", "makeAndDisposeOfClasses:", [200]), look)
        self.assertEqual(set(replies), {(None, None)})

    def test_bad_params_are_explained(self):
        self.assert_fails("no_such_class", self.call, "class.describe", "Laef", saying="Leaf")
        self.assert_fails("bad_argument", self.call, "class.tree", 5, saying="pattern")
        self.assert_fails("limit", self.call, "class.tree", "*" * 1025, saying="1024")


if __name__ == "__main__":
    unittest.main()
