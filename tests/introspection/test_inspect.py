import os
import unittest

from looking import LookingCase

ADDRESS = "^0x[0-9a-f]+$"


class Inspect(LookingCase):
    def ivars(self):
        return self.call("object.inspect", self.client.new("Specimen"))["ivars"]

    def assert_has(self, found, expected):
        self.assertEqual({key: found[key] for key in expected}, expected)

    def test_c_values_are_decoded(self):
        self.assert_has(self.ivars(), {
            "_flag": True, "_negative": -3, "_largest": 2**64 - 1, "_half": 0.5, "_wide": 1.25,
            "_huge": -7, "_atomic": 9, "_complex": [1, 2], "_low": 5, "_high": 1234,
            "_span": [[-1, 1], 2.5], "_either": b"x\0", "_selector": "init",
            "_class": {"$class": "Ancestor"}})

    def test_what_may_dangle_or_is_large_is_an_address(self):
        ivars = self.ivars()
        self.assert_has(ivars, {"_dangling": "0x10", "_null": None})
        self.assertRegex(ivars["_unretained"], ADDRESS)
        self.assertRegex(ivars["_large"], ADDRESS)

    def test_small_values_come_by_value_and_other_objects_by_reference(self):
        ivars = self.ivars()
        self.assert_has(ivars, {"_text": "text that is too long for a tagged pointer",
                                "_table": {"key": [1, "two"]}, "_gone": None,
                                "_weak": ivars["_child"]})
        self.assertEqual(self.client.send(ivars["_long"], "count"), 2000)
        self.assertEqual(self.call("object.inspect", ivars["_child"])["ivars"], {"_shared": 1})

    def test_a_bundle_s_subclass_of_a_value_is_not_asked_for_its_contents(self):
        specimen = self.client.new("Specimen")
        runs = self.client.send("Witness", "codeRuns")
        ivars = self.call("object.inspect", specimen)["ivars"]
        self.assertEqual(ivars["_spy"]["$class"], "SpyString")
        self.assertIn("$ref", ivars["_spies"])
        self.assertEqual(self.client.send("Witness", "codeRuns"), runs)

    def test_inherited_ivars_come_first_and_keep_a_name_of_their_own(self):
        self.assertEqual(list(self.ivars().items())[:2], [("Ancestor._shared", 1), ("_shared", 2)])

    def test_without_arc_only_an_owning_property_is_followed(self):
        manual, leaf = self.client.new("Manual"), self.client.new("Leaf")
        self.client.send(manual, "setKept:", leaf)
        self.client.send(manual, "setLent:", leaf)
        self.assertEqual(self.call("object.inspect", manual)["ivars"],
                         {"_kept": leaf, "_lent": self.call("object.inspect", leaf)["address"]})

    @unittest.skipIf(os.environ.get("OBJCD_SANITIZER") == "thread", "the race is the subject")
    def test_an_ivar_may_be_replaced_by_compiled_code_while_it_is_read(self):
        holder = self.client.new("Holder", name="holder")

        def look():
            for _, found in self.client.pipeline([("object.inspect", holder)] * 5000):
                self.assertRegex(found["ivars"]["_held"], "^fresh$|" + ADDRESS)

        self.under_traffic(("send", "Busy", "refill:times:", [{"$ref": "holder"}, 2000]), look)
        self.assertEqual(self.call("object.inspect", holder)["ivars"], {"_held": "fresh"})

    def test_the_count_is_the_same_by_handle_and_by_name(self):
        leaf = self.client.new("Leaf", name="leaf")
        self.assertEqual(self.call("object.inspect", leaf)["retain_count"], 2)
        self.assertEqual(self.call("object.inspect", "@leaf")["retain_count"], 2)
        self.call("release", leaf)
        self.assertEqual(self.call("object.inspect", "@leaf")["retain_count"], 1)

    def test_the_zone_and_the_isa_are_shown(self):
        self.call("zone.create", "z")
        found = self.call("object.inspect", self.client.new("Specimen", zone="z"))
        self.assertEqual(found["zone"], "z")
        self.assert_has(found["isa"], {"class": "Specimen", "packed": True, "has_prefix": True,
                                       "has_cxx_destructor": True, "weakly_referenced": False})
        child = self.call("object.inspect", found["ivars"]["_child"])
        self.assertEqual((child["zone"], child["isa"]["weakly_referenced"]), (None, True))

    def test_a_tagged_pointer_and_a_class_have_no_ivars(self):
        number = self.call("send", "NSNumber", "numberWithInt:", [5], {"ref": True})
        found = self.call("object.inspect", number)
        self.assertEqual((found["isa"]["tagged"], found["ivars"]), (True, {}))
        self.assert_has(self.call("object.inspect", {"$class": "Specimen"}),
                        {"class": "+Specimen", "ivars": {}})

    def test_every_built_in_object_can_be_inspected(self):
        self.client.new("Specimen")
        constant = self.call("send", self.client.new("Untouched"), "description", [], {"ref": True})
        objects = [constant] + [each for name in self.call("heap.stats")
                                for each in self.call("heap.instances", name, 3)]
        self.assertGreater(len(objects), 5)
        for each in objects:
            self.assertEqual(self.call("object.inspect", each)["class"], each["$class"])


if __name__ == "__main__":
    unittest.main()
