"""The seminar's workbench: students' pairings and case trees, and certificates as outlines."""
