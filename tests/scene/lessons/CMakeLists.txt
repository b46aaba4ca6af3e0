rastrum_test(lesson_tests rastrum_lessons
  catalogue_test.cpp
  geometry_lessons_test.cpp
  output_lessons_test.cpp
  shading_lessons_test.cpp)
